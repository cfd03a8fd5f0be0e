use judge_base::reads::{Count, Factor, Holds, Read, Target};

use super::reads;
use crate::Dialect;

fn shown(steps: &[Read], known: &mut Vec<Target>) -> String {
    let mut words = Vec::new();
    for step in steps {
        words.push(match step {
            Read::Value(target) | Read::Split(target) => {
                known.push(target.clone());
                let mark = match target.holds {
                    _ if matches!(step, Read::Split(_)) => "[]",
                    Holds::Word | Holds::Line => "$",
                    Holds::Character => "'",
                    Holds::Number | Holds::Unknown => "",
                };
                format!("{}{mark}", if target.name.is_empty() { "_" } else { &target.name })
            }
            Read::Repeat(count, body) => {
                let count = count.as_ref().map_or("?".into(), |count| formula(count, known));
                format!("{count}({})", shown(body, known))
            }
            Read::Either(branches) => {
                let each = branches.iter().map(|branch| {
                    format!(
                        "{}:{}",
                        branch.literal.as_deref().unwrap_or(""),
                        shown(&branch.steps, known)
                    )
                });
                format!("<{}>", each.collect::<Vec<_>>().join("|"))
            }
        });
    }
    words.join(" ")
}

fn formula(count: &Count, known: &[Target]) -> String {
    let name = |factor: &Factor| match factor {
        Factor::Row => "i",
        Factor::Value(id) => &known.iter().find(|target| target.id == *id).unwrap().name,
    };
    let terms = count.terms().map(|(factors, coefficient)| {
        let product: String = factors.iter().map(name).collect();
        match coefficient {
            1 | -1 if !factors.is_empty() => {
                format!("{}{product}", if coefficient > 0 { '+' } else { '-' })
            }
            _ => format!("{coefficient:+}{product}"),
        }
    });
    terms.collect::<String>().trim_start_matches('+').to_owned()
}

#[track_caller]
fn assert_read(dialect: Dialect, rows: &[(&str, &str)]) {
    let found = |text| reads(dialect, text).map(|reads| shown(&reads.steps, &mut Vec::new()));
    let wrong: Vec<_> = (rows.iter())
        .map(|(text, expected)| (text, expected, found(text).unwrap_or_default()))
        .filter(|(_, expected, found)| found != *expected)
        .collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn c_and_cpp() {
    assert_read(
        Dialect::Cpp,
        &[
            (
                "int main(){int t;cin>>t;while(t--){int n;std::cin>>n;vector<int>a(n);for(auto&x:a)cin>>x;}}",
                "t t(n n(x))",
            ),
            (
                "#define rep(i,n) for(int i=0;i<(int)(n);i++)\nint a[505][505];int main(){int n;scanf(\"%d\",&n);rep(i,n)rep(j,i+1)scanf(\"%d\",&a[i][j]);}",
                "n n(i(a))",
            ),
            (
                "void solve(){int n;string s;cin>>n>>s;}int main(){int t=1;//cin>>t;\nwhile(t--)solve();}",
                "n s$",
            ),
            ("int main(){int n,u,v;cin>>n;for(int i=2;i<=n;++i){cin>>u>>v;}}", "n n-1(u v)"),
            (
                "char g[9][9];int main(){int h,w;cin>>h>>w;for(int i=0;i<h;i++)for(int j=0;j<w;j++)cin>>g[i][j];}",
                "h w h(w(g'))",
            ),
            (
                "struct P{int k,a[99];}p[9];int main(){cin>>p[0].k;for(int j=0;j<p[0].k;j++)cin>>p[0].a[j];}",
                "k k(a)",
            ),
            ("char s[99];int main(){scanf(\"%s\",s+1);}", "s$"),
            (
                "int main(){int q,t,l,r;cin>>q;while(q--){cin>>t;if(t==1)cin>>l>>r;else if(t==2){}else cin>>l;}}",
                "q q(t <1:l r|2:|:l>)",
            ),
            ("int main(){int a,b;while(cin>>a>>b&&a)cout<<a+b;}", "?(a b)"),
            (
                "int read(){int x=0;char c=getchar();return x;}int main(){int n=read(),m=read();for(int i=n*m;i--;)read();}",
                "n m nm(_)",
            ),
            (
                "#ifdef LOCAL\nint main(){int x;cin>>x;}\n#else\nint main(){int y;cin>>y;}\n#endif",
                "y",
            ),
            (
                "int main(){int n,m;cin>>n>>m;vector<vector<int>>g(n,vector<int>(m));cin>>g;}",
                "n m n(m(g))",
            ),
            ("int main(){puts(\"1\");}", ""),
        ],
    );
}

#[test]
fn python() {
    assert_read(
        Dialect::Python,
        &[
            (
                "for _ in range(int(input())):\n n,k=map(int,input().split())\n a=list(map(int,input().split()))",
                "_ (n k a[])",
            ),
            (
                "import sys\nI=sys.stdin.readline\ndef main():\n h=int(I())\n g=[I().strip() for _ in range(h)]\nif __name__=='__main__':\n main()",
                "<__main__:h h(g$)>",
            ),
            (
                "L=lambda:[int(x) for x in input().split()]\nn,m=L()\nfor i in range(1,n):\n k,*a=L()",
                "n m n-1(k a[])",
            ),
            ("import sys\nn,*a=sys.stdin.read().split()", ""),
        ],
    );
}

#[test]
fn java() {
    assert_read(
        Dialect::Java,
        &[
            (
                "class A{public static void main(String[]x){Scanner s=new Scanner(System.in);int n=s.nextInt();long[]a=new long[n];for(int i=0;i<n;i++)a[i]=s.nextLong();String w=s.next();}}",
                "n n(a) w$",
            ),
            (
                "class A{public static void main(String[]x){StringTokenizer t=new StringTokenizer(r.readLine());int n=Integer.parseInt(t.nextToken());String[]p=r.readLine().split(\" \");}}",
                "n p[]",
            ),
        ],
    );
}

#[test]
fn arrays_give_capacities() {
    let text = "const int N=2e5+5;int a[N];char s[101];int main(){int n;cin>>n;for(int i=1;i<=n;i++)scanf(\"%d\",a+i);cin>>s;}";
    let capacities = reads(Dialect::Cpp, text).unwrap().capacities;
    assert_eq!(capacities.into_values().collect::<Vec<_>>(), [200_005, 101]);
}

#[test]
fn macros_that_multiply_and_calls_that_nest_end() {
    let doubling = (0..30)
        .map(|level| format!("#define M{level} {}\n", format!("M{} ", level + 1).repeat(20)));
    assert_eq!(reads(Dialect::C, &(doubling.collect::<String>() + "M0")), None);
    let calls =
        (0..40).map(|level| format!("void f{level}(){{int x;cin>>x;f{0}();f{0}();}}", level + 1));
    assert_eq!(reads(Dialect::Cpp, &(calls.collect::<String>() + "int main(){f0();}")), None);
    let branches = "if(x)continue;".repeat(5000);
    assert_eq!(reads(Dialect::Cpp, &format!("int main(){{for(;;){{{branches}}}}}")), None);
}

//! Which inputs a search tries.

use std::collections::BTreeSet;

use super::{input_of, program, summing};
use crate::needs;
use crate::support::Folder;

/// The inputs of a search, as logged by the solution.
fn inputs(folder: &Folder, flags: &str) -> BTreeSet<String> {
    let log = folder.write("log", "").path("log");
    let logger = format!(
        r#"FILE *log = fopen("{}", "a"); fprintf(log, "%d %lld %lld\n", n, sum, a[0]);"#,
        judge_base::text::slashed(&log)
    );
    folder
        .write("logger.c", program(&logger))
        .judge(&format!("stress logger.c --no-sandbox {flags}"))
        .exits(0);
    folder.read("log").lines().map(str::to_owned).collect()
}

#[cfg(unix)]
#[test]
fn a_seed_gives_the_same_inputs_at_any_number_of_jobs() {
    needs!("gcc");
    let folder = summing("");
    let alone = inputs(&folder, "--seed 5 --runs 80 -j 1");
    assert!(alone.len() > 60);
    assert_eq!(alone, inputs(&folder, "--seed 5 --runs 80 -j 4"));
    assert_ne!(alone, inputs(&folder, "--seed 6 --runs 80 -j 1"));
}

#[test]
fn so_does_a_seed_whose_inputs_are_steered_by_coverage_and_answers() {
    needs!("gcc");
    let folder = summing("solution = 'right.c'");
    let answer = r#"printf("%lld\n", n > 2 && a[0] + a[1] == 4242 * 77 + a[2] ? -1 : sum);"#;
    folder.write("a.c", program(answer));
    let found = [1, 2, 5].map(|jobs| {
        let args =
            format!("stress a.c --seed 5 --runs 6000 --no-shrink --no-save -j {jobs} --json");
        let stress = &folder.judge(&args).exits(1).json()["stress"];
        (stress["inputs"].as_u64().unwrap(), input_of(&stress["failure"]))
    });
    assert!(found[0].0 > 200 && found[0] == found[1] && found[0] == found[2], "{found:?}");
}

#[test]
fn a_seed_means_the_same_input_on_every_machine() {
    let manifest = r#"generate = [{ name = "four", where = ["N == 4"], count = 2 }]
        input.format = "N\nA[N]\nrepeat N - 1 { u v }"
        input.constraints = ["1 <= N <= 9", "1 <= A <= 10^9", "tree(u, v, N)"]"#;
    let folder = Folder::with(&[("problem.toml", manifest)]);
    folder.judge("gen").exits(0);
    assert_eq!(folder.read("tests/generated/four-2.in"), "4\n2 4 1 999999999\n3 4\n3 1\n4 2\n");
}

#[test]
fn size_chooses_between_small_and_large_inputs() {
    needs!("gcc");
    let folder = summing("");
    let lengths = |flags| {
        inputs(&folder, flags)
            .iter()
            .map(|line| line.split(' ').next().unwrap().parse().unwrap())
            .collect::<BTreeSet<u32>>()
    };
    assert!(lengths("--size small --runs 100").last() <= Some(&25));
    assert_eq!(lengths("--size large --runs 6"), BTreeSet::from([3000]));
}

#[test]
fn a_search_ends_once_it_has_tried_every_input() {
    needs!("gcc");
    let manifest = "[input]\nformat = \"N\\nA[N]\"\nconstraints = ['1 <= N <= 2', '1 <= A <= 3']";
    let folder = Folder::with(&[("problem.toml", manifest), ("a.c", &program(""))]);
    let stress = &folder.json("stress a.c --runs 1000")["stress"];
    assert_eq!((&stress["inputs"], &stress["exhausted"]), (&12.into(), &true.into()));
}

#[test]
fn the_problems_generators_are_mixed_in_and_their_inputs_shrunk() {
    needs!("gcc", "python3");
    let folder = summing("[[generate]]\nname = 'magic'\nrun = 'magic.py {seed}'");
    folder.write(
        "magic.py",
        "import sys\nprint(4)\nprint(5, 123456789, int(sys.argv[1]) % 99 + 1, 7)",
    );
    folder.write("a.c", program("for (int i = 0; i < n; i++) if (a[i] == 123456789) return 1;"));
    assert_eq!(
        input_of(&folder.json("stress a.c --runs 40")["stress"]["failure"]),
        "1\n123456789\n"
    );
    // With the old bug, the search could end before it comes to the generator.
    folder.write("magic.py", "print(1)\nprint(0)").write("a.c", program(""));
    folder
        .judge("stress a.c --runs 40")
        .exits(3)
        .says("the generator magic")
        .says("A[1] = 0 breaks");
}

#[test]
fn a_generator_works_with_no_problem_toml() {
    needs!("gcc", "python3");
    let folder = summing("");
    std::fs::remove_file(folder.path("problem.toml")).unwrap();
    folder.write("gen.py", "import random, sys\nrandom.seed(sys.argv[1])\nprint(3)\nprint(*(random.randint(1, 10**9) for _ in range(3)))");
    let args = "stress narrow.c --against right.c --generator gen.py --seed 2 --runs 200 --no-save";
    let found = [1, 3]
        .map(|jobs| input_of(&folder.json(&format!("{args} -j {jobs}"))["stress"]["failure"]));
    assert!(found[0].starts_with("3\n") && found[0] == found[1]);
    folder
        .write("gen.py", "raise SystemExit('no luck')")
        .judge(args)
        .exits(3)
        .says("gen.py")
        .says("no luck");
}

//! What a heading announces, in English, Japanese and Korean, and the main ones in other languages.

use super::parts::Role;

/// In lower case, with no spaces, digits or punctuation.
const NAMES: &[(Role, &str)] = &[
    (
        Role::Legend,
        "problem problemstatement statement description problemdescription legend task story \
         background 問題文 問題 ストーリー 문제 문제설명",
    ),
    (
        Role::Input,
        "input inputs theinput inputformat inputspecification inputspecifications inputdata \
         inputdescription inputandoutput inputoutput inputsandoutputs inputoutputformat \
         入力 入力形式 入出力 입력 입력형식 입력설명 \
         входныеданные ввод форматввода форматвходныхданных 输入 输入格式 輸入 entrada entrée eingabe wejście dữliệuvào",
    ),
    (
        Role::Constraints,
        "constraints constraint limits limitations restrictions bounds inputconstraints \
         制約 制限 制約条件 入力制限 제한 제한사항 제한조건 제약조건 제약사항 입력제한 \
         ограничения 数据范围 restricciones restrições contraintes ograniczenia",
    ),
    (
        Role::Output,
        "output outputs theoutput outputformat outputspecification outputspecifications \
         outputdata outputdescription 出力 出力形式 출력 출력형식 출력설명 \
         выходныеданные вывод форматвывода форматвыходныхданных 输出 输出格式 輸出 salida saída sortie ausgabe wyjście kếtquả",
    ),
    (Role::Hacks, "hack hacks hacking hackformat hacksformat hackingformat forhacks взломы"),
    (Role::Interaction, "interaction interactionprotocol インタラクション 인터랙션 상호작용"),
    (
        Role::Notes,
        "note notes notice hint hints explanation explanations sampleexplanation inputdetails \
         outputdetails explanationofsample remarks 注意 注記 注釈 ヒント 힌트 노트 참고 예제설명 \
         примечание 说明 提示",
    ),
    (
        Role::Subtasks,
        "subtask subtasks scoring grading partialscore partialscores partialpoints \
         部分点 小課題 配点 서브태스크 부분문제 배점 채점기준",
    ),
    (
        Role::Samples,
        "example examples sample samples sampletests sampletest sampleinteraction \
         sampleinputandoutput 入出力例 예제 입출력예 입출력예시 입력과출력의예 \
         пример примеры 样例 输入输出样例 ejemplo ejemplos exemplo exemplos exemple exemples beispiel przykład vídụ",
    ),
    (
        Role::SampleInput,
        "sampleinput exampleinput inputexample inputsample 入力例 예제입력 입력예 입력예시 입력예제 \
         样例输入 输入样例 ejemplodeentrada exemplodeentrada",
    ),
    (
        Role::SampleOutput,
        "sampleoutput exampleoutput outputexample outputsample outputforsampleinput \
         outputforthesampleinput expectedoutput 出力例 예제출력 출력예 출력예시 출력예제 \
         样例输出 输出样例 ejemplodesalida exemplodesaída",
    ),
    (Role::Other, "source 出典 출처 알고리즘분류 메모 비슷한문제 채점및기타정보"),
];

/// The labels of buttons, which a copy of the page glues to headings.
const BUTTONS: [&str; 4] = ["copy", "copied", "복사", "コピー"];

/// Longer text is no heading, whatever it starts with.
const LONGEST: usize = 100;

/// The letters of a heading, without a remark in brackets and without buttons.
fn key(heading: &str) -> String {
    let words = heading.split(['(', '（']).next().unwrap_or_default();
    let mut key: String = words.to_lowercase().chars().filter(|c| c.is_alphabetic()).collect();
    while let Some(rest) = BUTTONS.iter().find_map(|button| key.strip_suffix(button)) {
        key = rest.to_owned();
    }
    key
}

pub fn role_of(heading: &str) -> Option<Role> {
    if heading.len() > LONGEST {
        return None;
    }
    let key = key(heading);
    NAMES.iter().find(|(_, names)| names.split(' ').any(|name| name == key)).map(|(role, _)| *role)
}

/// The role of a line that nothing but its words marks as a heading.
pub fn role_of_line(line: &str) -> Option<Role> {
    let words = line.split(['(', '（']).next().unwrap_or_default().trim();
    let is_plain =
        |c: char| c.is_alphanumeric() || c.is_whitespace() || "#:：[]【】*/.-".contains(c);
    let is_sentence_end = words.ends_with('.');
    let goes_on = line.rsplit_once([')', '）']).is_some_and(|(_, rest)| !key(rest).is_empty());
    role_of(line).filter(|_| words.chars().all(is_plain) && !is_sentence_end && !goes_on)
}

/// Whether a label above a sample, or a column of them, names the input or the answer.
pub fn side_of(label: &str) -> Option<Role> {
    if label.len() > LONGEST {
        return None;
    }
    let name = label.trim().trim_matches(['`', ':']).to_lowercase();
    let is_file = |extension| name.ends_with(extension) && !name.contains(' ');
    match role_of_line(label) {
        Some(Role::Input | Role::SampleInput) => Some(Role::SampleInput),
        Some(Role::Output | Role::SampleOutput) => Some(Role::SampleOutput),
        _ if is_file(".in") => Some(Role::SampleInput),
        _ if is_file(".out") || is_file(".ans") => Some(Role::SampleOutput),
        _ => match key(label).as_str() {
            "standardinput" | "stdin" | "inputtxt" => Some(Role::SampleInput),
            "standardoutput" | "stdout" | "outputtxt" => Some(Role::SampleOutput),
            _ => None,
        },
    }
}

pub fn is_button(line: &str) -> bool {
    let label = line.trim().to_lowercase();
    BUTTONS.iter().any(|button| label == *button || label == button.repeat(2))
}

/// Follows the headings of a statement, since "Input" means another thing below "Examples".
#[derive(Clone, Copy, Default)]
pub struct Outline {
    has_input: bool,
    has_output: bool,
    in_samples: bool,
}

impl Outline {
    /// The role of this heading here. With `is_marked`, the markup calls it a heading.
    pub fn role(&self, heading: &str, is_marked: bool) -> Option<Role> {
        let role = if is_marked { role_of(heading) } else { role_of_line(heading) };
        let is_described = self.has_input && self.has_output;
        match side_of(heading) {
            Some(side) if is_described || self.in_samples && self.has_input => Some(side),
            Some(side) if self.in_samples && !heading.to_lowercase().contains("format") => {
                Some(side)
            }
            _ => role,
        }
    }

    pub fn enter(&mut self, role: Role) {
        match role {
            // The statement begins, perhaps again in another language.
            Role::Legend => *self = Self::default(),
            Role::Input => self.has_input = true,
            Role::Output => self.has_output = true,
            Role::Notes | Role::Other => {}
            _ => self.in_samples = role.is_sample(),
        }
    }
}

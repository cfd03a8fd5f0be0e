//! What the unread sentences are about, as far as their words tell.

use crate::patterns;

#[derive(Clone, Copy, PartialEq)]
pub enum Topic {
    Repeats,
    Sorting,
    Comparison,
    Graph,
    /// A goal can be reached.
    Arrival,
    Figures,
    Parents,
    Counts,
    /// It is the only part of `Counts` that a story means plainly.
    ExactlyOne,
    /// Something occurs, and the sentence does not show its symbol.
    Presence,
    Twice,
    /// Each value occurs at most so many times.
    Frequency,
    /// The task can be done, which often means that a graph has a path or no cycle.
    Solvable,
    /// Two lists share no value, as the starts and ends of ranges may not.
    Disjoint,
    /// A string is one of a few words.
    Choice,
    Palindromes,
    Primes,
    Composites,
    Powers,
    Variety,
    Cells,
    Corners,
    Diagonal,
    Parity,
    Divisors,
    Coprime,
    /// A list holds enough for what is asked.
    Enough,
    Sum,
    Zero,
    Letters,
    /// What stands side by side.
    Neighbours,
    /// Three equal values stand side by side.
    Runs,
    /// One can get from any vertex to any other, against no edge.
    Return,
    /// Where the signs and spaces of a string may stand.
    Signs,
    /// Values come from an earlier list.
    Membership,
    State,
    /// What stands at a position.
    Places,
    /// Each kind of character occurs.
    EachKind,
    /// One string is a little longer than another.
    Longer,
    /// A cell or a row that the sentence names.
    NamedCells,
    /// No sentence means it, since a bound that was shown would have been read.
    Size,
}

/// The starts of words, in English, Korean and Japanese, and a few in other languages. `_` is a space.
const CUES: &[(Topic, &str)] = &[
    (Topic::Places, "cell square position contain character 칸 위치 번째 マス"),
    (
        Topic::Repeats,
        "distinct differ 같지 same unique twice once coincid repeat duplicate multiple permutation more_than_one at_most_one at_most_1 ≠ различн уникальн distint verschieden 不同 다른 다르 중복 같은 겹치 겹쳐 동석차 동점 _번 둘_이상 異な 同じ 重複",
    ),
    (
        Topic::Sorting,
        "sort ascend descend increasing decreasing chronolog intersect overlap 오름 내림 정렬 증가 昇順 降順",
    ),
    (
        Topic::Comparison,
        "lexicograph alphabetic 사전 辞書 exceed less greater larger smaller longer shorter before after 작 크 넘지 以下 以上",
    ),
    (
        Topic::Graph,
        "tree connect reach cycl path route way travel 트리 연결 경로 사이클 이동 도착 木 連結 閉路",
    ),
    (Topic::Arrival, "get_to get_out destination arriv escap 도착 탈출 到達 脱出"),
    (
        Topic::Figures,
        "degenera nondegenera collinear colinear area straight same_line one_line no_line that_line 직선 넓이 直線 面積",
    ),
    (
        Topic::Parents,
        "parent child directed root finish depend 끝낼 선행 서로를 boss master cycl itself himself 상사 부모 루트 親",
    ),
    (
        Topic::Counts,
        "exactly least only once single occur appear exist 하나 한 개 항상 적어도 존재 ちょうど 少なくとも 存在",
    ),
    (
        Topic::Cells,
        "cell reach 도착 border wall first last start begin leading end 가장자리 테두리 벽 시작 처음 마지막 マス 先頭",
    ),
    (
        Topic::Corners,
        "corner top bottom upper first last start begin reach (1,_1) (1,1) 1,1} {11} 도착 시작 왼쪽_위 左上",
    ),
    (
        Topic::Diagonal,
        "symmetric adjacency tournament diagonal himself itself i,i} ii} 대각 자기 対角",
    ),
    (Topic::ExactlyOne, "exactly_one 정확히_하나 정확히_한"),
    (
        Topic::Presence,
        "at_least_one at_least_1_ 적어도_하나 적어도_한 최소_한 하나_이상 少なくとも_1",
    ),
    (Topic::Twice, "twice exactly_two at_most_two 두_번 2번씩 2_回"),
    (Topic::Frequency, "at_most exactly times 번씩 번_이하 回"),
    (
        Topic::Solvable,
        "there_is_a_unique answer_exists answer_always solution_exists solution_always always_possible consistent contradict 경우만 입력만 데이터만 모순 정확함 矛盾",
    ),
    (Topic::Disjoint, "ends endpoint in_both in_common no_common disjoint 끝점 공통 端点"),
    (Topic::Choice, "one_of either name_of 중_하나 いずれか"),
    (Topic::Palindromes, "palindrom 팰린드롬 회문 回文"),
    (Topic::Primes, "prime 소수 素数"),
    (Topic::Composites, "composite 합성수 合成数"),
    (Topic::Powers, "power_of powers_of 의_제곱 거듭 の累乗 の冪 ^k ^n"),
    (Topic::Variety, "not_all all_the_same at_least_two 모두_같"),
    (Topic::Parity, "even odd 짝수 홀수 偶数 奇数"),
    (Topic::Divisors, "divis divide multiple 배수 약수 倍数 約数"),
    (Topic::Coprime, "coprime relatively_prime greatest_common 서로소 최대공약수 互いに素"),
    (Topic::Enough, "at_least enough sufficient or_more 이상 충분 以上"),
    (Topic::Sum, "sum total 합 総和"),
    (
        Topic::Zero,
        "zero origin (0,_0) (0,0) (0;_0) 원점 原点 0이_포함 none positive negative non 아닌 양수",
    ),
    (Topic::Letters, "consist formed_of made_of composed_of bracket length 길이 괄호 長さ"),
    (Topic::Neighbours, "adjacent consecutive neighbo in_a_row next_to 인접 연속 이웃 隣"),
    (Topic::Runs, "in_a_row consecutive contiguous adjacent successive 연속"),
    (Topic::Longer, "longer shorter 길이에서 길이의_차 길거나 짧거나"),
    (Topic::NamedCells, "cell square row corner top upper 칸 マス"),
    (Topic::EachKind, "at_least_once 적어도_한_번 한_번_이상"),
    (Topic::Return, "strongly_connected return come_back get_back 돌아 戻"),
    (Topic::Signs, "expression formula equation operator space comma 식은 수식 연산자 공백 式"),
    (
        Topic::Membership,
        "present exist appear among one_of earlier previous valid 중 존재 앞서 存在",
    ),
    (
        Topic::State,
        "present exist appear empty remov longer been delet eras already valid correct never only first_query first_operation contains_at_least has_at_least 존재 비어 삭제 제거 이미 存在 空",
    ),
];

/// With one of these, "at least one" shows its symbol, or speaks of answers.
const NO_PRESENCE: &str = "` solution answer way path valid correct";

/// Without these, words for neighbours forbid no run of three.
const NEVER_THREE: &str =
    r"\bnever\b.*\b(?:three|3)\b|\bno (?:three|3)\b|(?:세|3) ?[번개명].*(?:경우는 없|지 않는다)";

/// The words of a bound by a number, which compare no two values and call none equal.
const FIXED_BOUND: &str =
    r"\d\}? ?보다는? (?:[작크]거나 같|같거나 [작크큰])|(?:less|greater) than or equal to -?\d";

/// A sentence may call a symbol by one of these names.
const SYMBOLS: [(&str, &str); 4] = [
    ("*", "asterisk 별표"),
    ("?", "question_mark 물음표"),
    (",", "comma 쉼표"),
    (".", "period 마침표 온점"),
];

/// They are in lower case. Each is followed by a copy with `x1` for `x_1`, as a description has it, and by
/// the symbols that it names.
pub struct Sentences(Vec<String>);

impl Sentences {
    pub fn new(unread: &[String]) -> Sentences {
        let both = |sentence: &String| {
            let is_named = |name: &str| sentence.contains(&name.replace('_', " "));
            let named = SYMBOLS.iter().filter(|(_, names)| names.split(' ').any(is_named));
            let symbols: String = named.flat_map(|(symbol, _)| [" ", symbol]).collect();
            let sentence = patterns::replaced(FIXED_BOUND, sentence, " ");
            format!("{sentence} {}{symbols}", sentence.replace(['_', '{'], ""))
        };
        Sentences(unread.iter().map(|sentence| both(sentence).to_lowercase()).collect())
    }

    /// Whether one is about the topic, and has all these names or symbols.
    pub fn speak_of(&self, topic: Topic, words: &[String]) -> bool {
        let cues =
            CUES.iter().filter(|(other, _)| *other == topic).flat_map(|(_, cues)| cues.split(' '));
        let is_other = |text: &str| {
            topic == Topic::Presence && NO_PRESENCE.split(' ').any(|sign| text.contains(sign))
                || topic == Topic::Runs && !patterns::has(NEVER_THREE, text)
        };
        self.0.iter().filter(|text| !is_other(text)).any(|text| {
            let is_part = |letter: char| letter.is_ascii_alphanumeric();
            let has = |word: &str, is_whole: bool| {
                let is_there = |(at, _): (usize, &str)| {
                    let goes_on = is_whole && text[at + word.len()..].starts_with(is_part);
                    !text[..at].ends_with(is_part) && !goes_on
                };
                text.match_indices(word).any(|found| !word.starts_with(is_part) || is_there(found))
            };
            cues.clone().any(|cue| has(&cue.replace('_', " "), false))
                && words.iter().all(|word| has(&word.to_lowercase(), true))
        })
    }
}

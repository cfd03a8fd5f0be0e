//! Each description in the cookbook accepts its example and generates valid inputs.

use crate::needs;
use crate::support::{Folder, workspace};

fn blocks<'a>(page: &'a str, language: &str) -> Vec<&'a str> {
    page.split("```").filter_map(|block| block.strip_prefix(language)?.strip_prefix('\n')).collect()
}

#[test]
fn every_recipe_works() {
    needs!("gcc");
    let page = std::fs::read_to_string(workspace().join("docs/cookbook.md")).unwrap();
    let (recipes, examples) = (blocks(&page, "toml"), blocks(&page, "text"));
    assert!(recipes.len() >= 12 && recipes.len() == examples.len());
    let folder = Folder::with(&[("idle.c", "int main(void) { return 0; }")]);
    for (recipe, example) in recipes.into_iter().zip(examples) {
        folder.write("problem.toml", recipe).write("example.txt", example);
        folder.judge("stress idle.c --input example.txt").exits(0);
        // The ninth input is the largest.
        let stress = &folder.judge("stress idle.c --runs 10 --json").exits(0).json()["stress"];
        assert_eq!(stress["inputs"], 10, "{recipe}");
        let generated = stress["slowest"]["input_path"].as_str().unwrap();
        folder.judge(&format!("stress idle.c --input '{generated}'")).exits(0);
    }
}

//! statement/: CMS loads no task that lacks a PDF.

use judge_base::files::{entry_named, name_of};
use judge_base::{Message, Result};

use crate::commands::export::package::Package;
use crate::judging::Data;
use crate::problem::statement_in;

const PDF: &str = "statement/statement.pdf";

pub fn write(package: &Package) -> Result<()> {
    let root = &package.problem.root;
    if let Some(source) = statement_in(root) {
        package.store(&format!("statement/{}", name_of(&source)), &Data::File(source))?;
    }
    if let Some(pdf) = entry_named(root, "statement.pdf") {
        return package.store(PDF, &Data::File(pdf));
    }
    let message =
        Message::new(format!("the statement: there is no statement.pdf, so {PDF} is a blank page"));
    package.not_carried(message.help("replace it"));
    package.write(PDF, &blank_pdf())
}

fn blank_pdf() -> String {
    let objects = [
        "/Type /Catalog /Pages 2 0 R",
        "/Type /Pages /Kids [3 0 R] /Count 1",
        "/Type /Page /Parent 2 0 R /MediaBox [0 0 595 842] /Resources << >>",
    ];
    let mut pdf = String::from("%PDF-1.4\n");
    let mut offsets = String::from("0000000000 65535 f \n");
    for (number, object) in (1..).zip(objects) {
        offsets += &format!("{:010} 00000 n \n", pdf.len());
        pdf += &format!("{number} 0 obj\n<< {object} >>\nendobj\n");
    }
    let (size, start) = (objects.len() + 1, pdf.len());
    format!(
        "{pdf}xref\n0 {size}\n{offsets}trailer\n<< /Size {size} /Root 1 0 R >>\nstartxref\n{start}\n%%EOF\n"
    )
}

//! The time limit of a problem that states none.

use crate::judging::Session;
use crate::model::Result;
use crate::problem::Problem;

pub fn derive(_session: &Session, _problem: &mut Problem) -> Result<()> {
    Ok(())
}

//! How the parts of a hardening refer to one another.

use index_vec::define_index_type;

define_index_type! {
    /// An accepted solution of which variants are made.
    pub struct SubjectId = usize;
}

define_index_type! {
    /// A wrong program, among those of all subjects.
    pub struct VariantId = usize;
}

define_index_type! {
    /// An input in the pool.
    pub struct CandidateId = usize;
}

define_index_type! {
    /// The whole problem, or one of its subtasks.
    pub struct ScopeId = usize;
}

pub const WHOLE_PROBLEM: ScopeId = ScopeId::from_raw_unchecked(0);

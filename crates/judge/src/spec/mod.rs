//! The input language: parse, validate, generate, mutate and shrink. No processes, no files.

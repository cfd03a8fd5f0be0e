//! Measuring how running time grows with input size.

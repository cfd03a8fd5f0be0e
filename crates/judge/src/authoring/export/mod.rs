//! Writing a problem as an ICPC package.

//! Taking apart, against a naive search.

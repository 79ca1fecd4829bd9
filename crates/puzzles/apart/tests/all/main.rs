//! Taking apart, against a naive search and with every plan replayed.

mod assemblies;
mod groups;
mod naive;
mod random;
mod single;

//! Reading PDFs, from bytes to a document, on files that the tests write themselves.

mod annotations;
mod command;
mod figures;
mod files;
mod fonts;
mod generated;
mod limits;
mod maker;
mod portfolios;
mod scans;
mod sight;
mod structure;
mod support;
mod syntax;
mod tables;
mod text;

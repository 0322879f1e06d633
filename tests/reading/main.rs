//! Reading PDFs, from bytes to a document, on files that the tests write themselves.

mod command;
mod figures;
mod files;
mod generated;
mod headings;
mod limits;
mod listings;
mod maker;
mod margins;
mod scans;
mod spacing;
mod structure;
mod support;
mod tables;
mod text;

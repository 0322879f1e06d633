//! Reading PDFs, from bytes to a document, on files that the tests write themselves.

mod command;
mod figures;
mod files;
mod frames;
mod generated;
mod grids;
mod limits;
mod maker;
mod scans;
mod structure;
mod support;
mod tables;
mod text;

//! Reading PDFs, from bytes to a document, on files that the tests write themselves.

mod annotations;
mod command;
mod covers;
mod figures;
mod files;
mod fonts;
mod frames;
mod generated;
mod grids;
mod headings;
mod limits;
mod listings;
mod maker;
mod margins;
mod portfolios;
mod scans;
mod sight;
mod spacing;
mod structure;
mod support;
mod syntax;
mod tables;
mod text;
mod ticks;

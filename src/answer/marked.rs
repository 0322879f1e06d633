//! How a model is told what the user marked.

use itertools::Itertools;

use crate::document::CELL_SEPARATOR;
use crate::select::Evidence;

/// How much of a passage is marked. Empty if nothing is.
pub fn extent(passage: &Evidence) -> String {
    let name = |&column: &usize| {
        let header = passage.table.as_ref().and_then(|table| table.columns.get(column));
        let header = header.filter(|header| !header.is_empty());
        header.cloned().unwrap_or_else(|| format!("column {}", column + 1))
    };
    match &passage.marked_columns[..] {
        _ if !passage.marked => String::new(),
        [] => "yes".to_owned(),
        columns => format!("only under {}", columns.iter().map(name).join(CELL_SEPARATOR)),
    }
}

/// The line that goes before the question, if any of these passages is marked.
pub fn notice(evidence: &[Evidence]) -> Option<String> {
    let marked = evidence.iter().positions(|passage| passage.marked);
    let markers = marked.map(|at| format!("[{}]", at + 1)).join("");
    (!markers.is_empty()).then(|| {
        format!(
            "The user marked {markers} in the document and asks about that: it is what \"this\" \
             means. The other passages are context.\n"
        )
    })
}

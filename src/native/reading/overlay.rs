//! A page's image with the box, kind and order of each block drawn over it.

use base64::prelude::{BASE64_STANDARD, Engine};

use crate::document::{BlockKind, Page};

/// An SVG file that holds the image, and none of the document's text.
pub fn draw(page: &Page, jpeg: &[u8]) -> String {
    let (width, height, image) = (page.width, page.height, BASE64_STANDARD.encode(jpeg));
    let em = width.max(height) / 90.0;
    let boxes = (1..).zip(&page.blocks).map(|(order, block)| {
        let (rect, colour) = (block.rect, colour(&block.kind));
        let detail = match &block.kind {
            BlockKind::Heading { level } => format!(" {level}"),
            BlockKind::Table(table) => format!(" {}×{}", table.rows.len(), table.rows[0].len()),
            _ => String::new(),
        };
        format!(
            r#"<rect x="{x}" y="{y}" width="{}" height="{}" fill="{colour}" fill-opacity="0.1" stroke="{colour}"/>
<text x="{x}" y="{y}" fill="{colour}">{order} {}{detail}</text>
"#,
            rect.width(),
            rect.height(),
            block.kind.name(),
            x = rect.x0,
            y = rect.y0,
        )
    });
    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" font-family="sans-serif" font-weight="bold" font-size="{em}" stroke-width="{}">
<image width="{width}" height="{height}" href="data:image/jpeg;base64,{image}"/>
{}</svg>
"#,
        em / 12.0,
        boxes.collect::<String>(),
    )
}

fn colour(kind: &BlockKind) -> &'static str {
    match kind {
        BlockKind::Heading { .. } => "#d00000",
        BlockKind::Paragraph => "#0050d0",
        BlockKind::ListItem => "#008b8b",
        BlockKind::Code => "#6020c0",
        BlockKind::Caption => "#c000c0",
        BlockKind::Table(_) => "#008000",
        BlockKind::Figure(_) => "#e07000",
        BlockKind::Header | BlockKind::Footer => "#707070",
        BlockKind::Footnote | BlockKind::Contents | BlockKind::Bibliography => "#805020",
    }
}

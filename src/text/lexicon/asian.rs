//! What is known of Japanese, Chinese and Korean, which are not told apart.

use super::Lexicon;
use super::Sense::*;

pub const ASIAN: Lexicon = &[
    (Pronoun, "それ その 它 他们 그것"),
    (Connective, "では じゃあ それでは 那么 那麼 那 그럼"),
    (Yes, "はい 是"),
    (No, "いいえ 否"),
    (
        Continuing,
        "もっと 詳しく 教えて ください なぜ 続けて 详细 詳細 继续 更多 为什么 说说 请 一点 더 자세히 알려줘",
    ),
    (Overview, "要約 概要 总结 總結 摘要"),
    (Synopsis, "要旨 概要 摘要 結論 结论"),
    (Quantity, "多少"),
    (Page, "ページ 页 頁"),
    (Figure, "図 图 圖"),
    (Table, "表"),
    (Section, "章 節 节"),
];

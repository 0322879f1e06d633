//! The Chinese, Japanese and Korean lexicons.

use super::Lexicon;
use super::Sense::*;

pub const CHINESE: Lexicon = &[
    (
        Function,
        "的 了 是 在 和 与 與 及 或 有 被 把 对 對 从 從 于 於 为 為 以 之 其 这 這 那 个 個 这个 \
         這個 这份 這份 这篇 這篇 吗 嗎 呢 都 也 就 而 由 到 中 什么 什麼 谁 誰 哪 哪个 哪個 哪些 哪里 \
         哪裡 哪一 多少 几 幾 如何 怎么 怎麼 怎样 怎樣 为什么 為什麼 何时 何時 一个 一個 一下 我 它 他们 他們 \
         可以",
    ),
    (
        Interrogative,
        "什么 什麼 谁 誰 哪 哪个 哪個 哪些 哪里 哪裡 多少 如何 怎么 怎麼 为什么 為什麼 何时 何時",
    ),
    (Pronoun, "它 他们 他們"),
    (Joining, "并且 並且 以及"),
    (Connective, "那么 那麼 那"),
    (Thanks, "谢谢 謝謝"),
    (Yes, "是"),
    (No, "否"),
    (Polite, "请 請 请问 請問"),
    (Document, "文档 文檔 文件 报告 報告 论文 論文 文章 本文"),
    (Continuing, "详细 詳細 继续 繼續 更多 为什么 為什麼 说说 請 请 一点"),
    (Overview, "总结 總結 摘要 概括 概要 讲了什么 讲什么 講什麼 关于什么"),
    (General, "内容 內容 主要"),
    (Synopsis, "要旨 概要 摘要 結論 结论"),
    (Quantity, "多少 多少钱 多少錢 几 幾 几个 幾個 多久 多大 多长 多長"),
    (Dating, "何时 何時 什么时候 什麼時候 哪一年 哪年"),
    (Page, "页 頁"),
    (Figure, "图 圖"),
    (Table, "表"),
    (Section, "章 节 節"),
    (Until, "至 到"),
    (Rise, "增长 增長 增加 上升"),
    (Fall, "下降 减少 減少"),
    (About, "约 約 大约 大約 近"),
    (Above, "超过 超過 以上 至少"),
    (Below, "不到 以下"),
    (Point, "个百分点 個百分點"),
    (Times, "倍"),
    (Scale, "百 千"),
    (Myriad, "万/萬 亿/億 兆"),
    (Calendar, "年/年度 月 日/号/號"),
    (Currency, "美元 欧元/歐元 英镑/英鎊 元/日元"),
];

pub const JAPANESE: Lexicon = &[
    (
        Function,
        "から まで より など では には とは です ます ですか ますか した して する され れる られ いる ある \
         あり なる なり てい れて いま でし まし せん たか すか のは こと もの この その あの これ それ どの どこ どれ どんな \
         どう いつ いくら いくつ なぜ なに なん だれ 何 誰 について という として における によって ため ください",
    ),
    (Interrogative, "どの どこ どれ どんな いつ いくら いくつ なぜ なに だれ 何 誰"),
    (Pronoun, "それ その"),
    (Connective, "では じゃあ それでは"),
    (Thanks, "ありがとう ありがとうございます"),
    (Yes, "はい"),
    (No, "いいえ"),
    (Polite, "教えて ください"),
    (Document, "文書 資料 論文 報告書 レポート ドキュメント"),
    (Continuing, "もっと 詳しく 教えて ください なぜ 続けて 詳細"),
    (Overview, "要約 概要 まとめて 何について"),
    (General, "内容 書かれて"),
    (Synopsis, "要旨 概要 結論"),
    (Quantity, "いくら いくつ 何人 何個 何回 どのくらい どれくらい"),
    (Dating, "いつ 何年"),
    (Page, "ページ 頁"),
    (Figure, "図"),
    (Table, "表"),
    (Section, "章 節"),
    (Until, "から"),
    (Rise, "増加 上昇"),
    (Fall, "減少 低下"),
    (About, "約 およそ"),
    (Above, "以上 超"),
    (Below, "以下 未満"),
    (Percent, "パーセント"),
    (Point, "ポイント"),
    (Times, "倍"),
    (Scale, "百 千"),
    (Myriad, "万 億 兆"),
    (Calendar, "年/年度 月 日"),
    (Era, "令和 平成 昭和"),
    (Currency, "ドル/米ドル ユーロ ポンド 円"),
];

pub const KOREAN: Lexicon = &[
    (
        Function,
        "은 는 이 가 을 를 의 에 에서 에게 에는 으로 로 와 과 도 부터 까지 입니다 입니까 인가요 및 그 무엇 \
         무엇입니까 무엇인가요 누구 누가 언제 어디 어떻게 어떤 왜 몇 얼마 얼마입니까 얼마인가요",
    ),
    (
        Interrogative,
        "무엇 무엇입니까 무엇인가요 누구 누가 언제 어디 어떻게 어떤 왜 몇 얼마 얼마입니까 얼마인가요",
    ),
    (Pronoun, "그것"),
    (Connective, "그럼"),
    (Thanks, "감사합니다 고마워요"),
    (Polite, "주세요"),
    (Document, "문서 문서를 보고서 보고서를"),
    (Continuing, "더 자세히 알려줘"),
    (Overview, "요약 요약해 요약해줘"),
    (Quantity, "몇 얼마 얼마입니까 얼마인가요"),
    (Dating, "언제"),
    (Page, "페이지 쪽"),
    (Figure, "그림"),
    (Table, "표"),
    (Procedure, "방법 어떻게 법"),
    (Several, "목록"),
    (Reason, "왜"),
    (About, "약"),
    (Above, "이상"),
    (Below, "이하 미만"),
    (Percent, "퍼센트"),
    (Scale, "백 천"),
    (Myriad, "만 억 조"),
    (Calendar, "년 월 일"),
    (Currency, "달러 유로 파운드 엔"),
];

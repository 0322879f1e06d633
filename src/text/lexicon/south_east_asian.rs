//! The Thai and Vietnamese lexicons.

use super::Lexicon;
use super::Sense::*;

pub const THAI: Lexicon = &[
    (
        Function,
        "ที่ ของ ใน และ หรือ เป็น คือ มี ได้ ให้ กับ จาก โดย ว่า ซึ่ง \
         การ ความ จะ ถูก นี้ นั้น แล้ว อยู่ เพื่อ สำหรับ เมื่อ อะไร \
         ใคร ใด ไหน ที่ไหน กี่ เท่าไร เท่าไหร่ เท่าใด อย่างไร ทำไม \
         เมื่อไร เมื่อไหร่ เมื่อใด ไหม บ้าง ครับ ค่ะ คะ",
    ),
    (
        Interrogative,
        "อะไร ใคร ใด ไหน ที่ไหน กี่ เท่าไร เท่าไหร่ เท่าใด อย่างไร \
         ทำไม เมื่อไร เมื่อไหร่ เมื่อใด",
    ),
    (Joining, "และ หรือ ซึ่ง โดย เพื่อ"),
    (Connective, "แล้ว"),
    (Thanks, "ขอบคุณ"),
    (Yes, "ใช่"),
    (No, "ไม่ใช่"),
    (Polite, "ช่วย กรุณา หน่อย"),
    (Document, "เอกสาร รายงาน"),
    (Continuing, "เพิ่มเติม"),
    (Overview, "สรุป"),
    (Synopsis, "บทคัดย่อ บทสรุป"),
    (Quantity, "กี่ เท่าไร เท่าไหร่ เท่าใด"),
    (Dating, "เมื่อไร เมื่อไหร่ เมื่อใด ปีใด ปีไหน"),
    (Page, "หน้า"),
    (Figure, "รูป"),
    (Table, "ตาราง"),
    (Until, "ถึง"),
    (Rise, "เพิ่มขึ้น"),
    (Fall, "ลดลง"),
    (Of, "ของ ที่ ใน กับ จาก ว่า"),
    (About, "ประมาณ ราว"),
    (Above, "มากกว่า กว่า"),
    (Below, "น้อยกว่า เกือบ"),
    (Procedure, "อย่างไร วิธี ขั้นตอน"),
    (Several, "บ้าง"),
    (Reason, "ทำไม"),
    (Percent, "เปอร์เซ็นต์"),
    (Scale, "ร้อย พัน ล้าน"),
    (Myriad, "หมื่น"),
    (IndianScale, "แสน"),
    (
        Month,
        "มกราคม กุมภาพันธ์ มีนาคม เมษายน พฤษภาคม มิถุนายน กรกฎาคม \
         สิงหาคม กันยายน ตุลาคม พฤศจิกายน ธันวาคม",
    ),
    (Currency, "ดอลลาร์ ยูโร ปอนด์ เยน"),
];

pub const VIETNAMESE: Lexicon = &[
    (
        Function,
        "của là và các những được trong với này đã nào gì ai khi \
         nhiêu vào để một",
    ),
    (Interrogative, "ai gì nào bao_nhiêu tại_sao"),
    (Joining, "và hoặc"),
    (Thanks, "cảm_ơn"),
    (Polite, "hãy vui_lòng"),
    (Document, "tài_liệu báo_cáo"),
    (Overview, "tóm_tắt"),
    (Quantity, "bao_nhiêu bao_lâu"),
    (Dating, "khi_nào năm_nào bao_giờ"),
    (Page, "trang"),
    (Figure, "hình"),
    (Section, "chương"),
    (Until, "đến"),
    (About, "khoảng"),
    (Above, "hơn"),
    (Below, "gần dưới"),
    (Procedure, "cách làm_sao thế_nào"),
    (Several, "những_gì"),
    (Reason, "tại_sao"),
    (Percent, "phần_trăm"),
    (Scale, "trăm nghìn triệu tỷ/tỉ"),
    (Calendar, "năm tháng ngày"),
    (Currency, "usd euro/eur"),
];

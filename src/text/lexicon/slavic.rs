//! The Polish and Russian lexicons.

use super::Lexicon;
use super::Sense::*;

pub const POLISH: Lexicon = &[
    (
        Function,
        "a co czy dla do gdzie i ile jak jaka jaki jakie jest kiedy kto ktore ktory lub na o od \
         oraz po przez sa sie to w z za ze",
    ),
    (Interrogative, "czy gdzie ile jaka jaki jakie kiedy kto"),
    (Preposition, "w dla"),
    (Yes, "tak"),
    (No, "nie"),
    (Continuing, "powiedz wiecej"),
    (About, "około"),
    (Above, "ponad"),
    (Below, "prawie niemal"),
    (Document, "dokument raport"),
    (Overview, "podsumuj streść o_czym"),
    (Procedure, "jak kroki"),
    (Several, "jakie_sa"),
    (Reason, "dlaczego"),
    (Percent, "procent"),
    (Scale, "sto tys/tysiecy mln/milionow mld/miliardow"),
];

pub const RUSSIAN: Lexicon = &[
    (
        Function,
        "а бы был была были было в во где для до же за и из или к как какая какие каких каком какои какую когда кто \
         ли на но о об он она они от по почему при с сколько у что эта это этот",
    ),
    (Interrogative, "где какая какие какои когда кто почему сколько"),
    (Preposition, "в за"),
    (Pronoun, "это этого их"),
    (PersonalPronoun, "он она его ее"),
    (Connective, "и а"),
    (Yes, "да"),
    (No, "нет"),
    (Continuing, "еще подробнее расскажи"),
    (Thanks, "спасибо"),
    (Document, "документ+а отчет+а"),
    (Overview, "резюме резюмируй о_чем"),
    (Quantity, "сколько"),
    (Dating, "когда каком_году"),
    (Page, "страница странице"),
    (Figure, "рисунок рис"),
    (Table, "таблица таблице"),
    (Section, "глава"),
    (About, "около примерно"),
    (Above, "более свыше"),
    (Below, "менее почти"),
    (Procedure, "как шаги"),
    (Several, "перечисли"),
    (Reason, "почему"),
    (Percent, "процент+а процентов"),
    (Scale, "сто тыс/тысяч+и млн/миллион+а/миллионов млрд/миллиард+а/миллиардов трлн"),
    (Month, "января февраля марта апреля мая июня июля августа сентября октября ноября декабря"),
];

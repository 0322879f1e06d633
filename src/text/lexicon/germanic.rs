//! The German, Dutch and Swedish lexicons.

use super::Lexicon;
use super::Sense::*;

pub const GERMAN: Lexicon = &[
    (
        Function,
        "aber als am an auch auf aus bei das dass dem den der des die dies diese dieser durch ein \
         eine einem einen einer eines er es fur gibt haben hat ich im in ist mit nach oder sich \
         sie sind uber um und viel viele vom von wann war warum was welche welcher welches wer \
         werden wie wir wird wo wurde wurden zu zum zur",
    ),
    (Acronym, "it mit who"),
    (Interrogative, "wann warum welche wer wie wo"),
    (Determiner, "der die das den dem des diese dieser dieses beide+n alle+n"),
    (Preposition, "bei fur im in am auf"),
    (Pronoun, "dafur daran davon dazu dies deren dessen"),
    (PersonalPronoun, "er ihm ihn"),
    (Speaker, "ich"),
    (Joining, "und oder wahrend"),
    (Connective, "und was_ist_mit"),
    (Yes, "ja"),
    (No, "nein"),
    (Polite, "bitte"),
    (Document, "dokument+s bericht+s"),
    (Thanks, "danke vielen_dank"),
    (Continuing, "bitte erklare erzahl+e genauer mehr mir weiter"),
    (Dependent, "grund"),
    (Overview, "zusammen zusammenfassung vergleiche worum_geht wovon_handelt"),
    (Synopsis, "zusammenfassung kurzfassung fazit uberblick"),
    (Leaning, "auch außerdem daher dabei deshalb jedoch zudem zum_beispiel"),
    (General, "fasse diesem"),
    (Quantity, "viel+e"),
    (Dating, "wann welchem_jahr"),
    (Name, "wer wo welche"),
    (Page, "seite+n folie"),
    (Figure, "abbildung abb"),
    (Table, "tabelle"),
    (Section, "abschnitt kapitel"),
    (Appendix, "anhang"),
    (Year, "jahr+e"),
    (Fiscal, "geschaftsjahr gj"),
    (Earlier, "davor vorher vorjahr"),
    (Later, "danach"),
    (Base, "von seit gegenuber nach als"),
    (Until, "bis auf"),
    (Rise, "stieg+en gestiegen anstieg wuchs+en zuwachs"),
    (Fall, "sank+en gesunken fiel+en ruckgang"),
    (By, "um"),
    (Gain, "gewinn uberschuss"),
    (Loss, "verlust+e fehlbetrag"),
    (About, "rund etwa ca circa ungefahr knapp fast gut"),
    (Above, "uber mehr_als mindestens"),
    (Below, "unter weniger_als hochstens bis_zu"),
    (Sum, "insgesamt zusammen summe"),
    (Mean, "durchschnitt durchschnittlich"),
    (Per, "pro je"),
    (Except, "ausgenommen"),
    (Percent, "prozent"),
    (Point, "prozentpunkt+e prozentpunkten"),
    (
        Cardinal,
        "null eins zwei drei vier funf sechs sieben acht neun zehn elf zwolf dreizehn vierzehn \
         funfzehn sechzehn siebzehn achtzehn neunzehn",
    ),
    (Tens, "zwanzig dreißig vierzig funfzig sechzig siebzig achtzig neunzig"),
    (Scale, "hundert tausend/tsd million+en/mio milliarde+n/mrd billion+en"),
    (Month, "januar februar marz april mai juni juli august september oktober november dezember"),
    (Currency, "dollar/usd euro/eur pfund/gbp yen rupien franken/chf"),
];

pub const DUTCH: Lexicon = &[
    (
        Function,
        "aan als bij dat de deze die dit door een en er heeft het hoe hoeveel in is maar met naar \
         of om ook op te tot uit van voor waar waarom wanneer was wat welke werd wie worden wordt \
         zijn",
    ),
    (Interrogative, "hoe hoeveel waar waarom wanneer wat welke wie"),
    (Preposition, "voor in bij op"),
    (Connective, "en"),
    (Yes, "ja"),
    (No, "nee"),
    (Continuing, "meer vertel"),
    (Page, "pagina"),
    (Figure, "figuur"),
    (Table, "tabel"),
    (About, "ongeveer circa"),
    (Above, "ruim meer_dan minstens"),
    (Below, "bijna minder_dan"),
    (Document, "document rapport"),
    (Overview, "samen samenvatting waar_gaat"),
    (General, "vat over"),
    (Percent, "procent"),
    (Scale, "honderd duizend miljoen miljard biljoen"),
    (
        Month,
        "januari februari maart april mei juni juli augustus september oktober november december",
    ),
];

pub const SWEDISH: Lexicon = &[
    (
        Function,
        "ar att av de den det detta en ett for fran har hur i med men nar och om pa sig som till \
         vad var varfor vem vilka vilken",
    ),
    (Interrogative, "hur nar vad varfor vem vilka vilken"),
    (Preposition, "for i pa"),
    (Connective, "och"),
    (Yes, "ja"),
    (No, "nej"),
    (Continuing, "beratta mer"),
    (About, "cirka ungefar"),
    (Above, "over drygt minst"),
    (Below, "nastan knappt"),
    (Document, "dokumentet rapporten"),
    (Overview, "sammanfatta handlar"),
    (Percent, "procent"),
    (Scale, "hundra tusen miljon+er miljard+er biljon+er"),
    (
        Month,
        "januari februari mars april maj juni juli augusti september oktober november december",
    ),
];

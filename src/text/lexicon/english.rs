//! The English lexicon.

use super::Lexicon;
use super::Sense::*;

pub const ENGLISH: Lexicon = &[
    (
        Function,
        "a about also am an and any are as at be been being between both but by can could did do \
         does during each for from had has have he her here him his how i if in into is it its \
         many me might much my of on or our s shall she should so some such t than that the their \
         them then there these they this those to upon was we were what when where whether which \
         while who whom whose why will with would you your",
    ),
    (Acronym, "it who"),
    (Interrogative, "how what when where which who why whats whos hows wheres"),
    (Auxiliary, "are can did do does is was were"),
    (Determiner, "the this that these those both all its their"),
    (Indefinite, "a an"),
    (Preposition, "at by during for from in on of per"),
    (Pronoun, "it its they them their theirs those these this that there ones former latter one"),
    (PluralPronoun, "they their"),
    (PersonalPronoun, "he him his she her"),
    (WeakPronoun, "that there one"),
    (Speaker, "i"),
    (Joining, "and or versus vs than between compared plus minus divided while"),
    (Connective, "and but also same_for what_about how_about what_of"),
    (
        Pairing,
        "and or versus vs compared_to compared_with than plus minus divided_by as_a_percentage_of \
         as_a_percent_of as_a_share_of",
    ),
    (Comparing, "compare+s compared comparison versus vs between respectively"),
    (Relative, "that which who whose where"),
    (Supporting, "can could did do does should will would has have"),
    (Having, "with"),
    (Degree, "how"),
    (
        Procedure,
        "how_do how_can how_to how_should how_would steps procedure instructions what_order \
         which_order",
    ),
    (Several, "what_are what_were which_are who_are list kinds types ways what_comes whats_in"),
    (Reason, "why reason+s explain describe what_happens how_does"),
    (
        Cause,
        "because due_to cause+s caused driven_by result_of resulted since owing attributable \
         reflect+s reflecting so_that in_order_to led_to",
    ),
    (Greatest, "highest largest greatest biggest most best longest fastest maximum"),
    (Least, "lowest smallest least fewest worst shortest slowest minimum"),
    (Latest, "latest newest most_recent last_year this_year"),
    (Thanks, "thanks thank_you thx cheers great perfect got_it ok okay"),
    (
        Leaning,
        "accordingly additionally afterward+s also another consequently conversely finally \
         furthermore hence however instead likewise moreover nevertheless next other otherwise \
         similarly specifically still such then therefore these those thus too yet as_a_result \
         by_contrast for_example for_instance in_addition in_contrast in_particular",
    ),
    (Supposing, "could if may might unless would"),
    (Pointing, "see refer below above follow+s herein"),
    (Yes, "yes"),
    (No, "no"),
    (Polite, "please briefly kindly"),
    (Request, "answer calculate compute describe enumerate explain give reply respond say tell"),
    (
        Framing,
        "according_to based_on described following given mention+s mentioned provided said say+s shown \
         whats whos hows wheres",
    ),
    (Document, "article+s doc+s document+s paper+s pdf+s presentation+s report+s question+s"),
    (Container, "book+s company deck+s file+s filing+s guide+s manual+s page site slide study"),
    (
        Member,
        "article+s book+s contract+s deck+s doc+s document+s file+s filing+s manual+s paper+s pdf+s \
         presentation+s publication+s report+s source+s study studies thesis theses 10_k 10_ks",
    ),
    (Issuer, "company companies firm+s issuer+s organisation+s organization+s registrant+s"),
    (
        LegalForm,
        "inc incorporated corp corporation co company plc ltd limited llc llp lp gmbh ag sa nv",
    ),
    (Each, "each every"),
    (Among, "among amongst across"),
    (Treating, "addresses cites covers describes discusses includes lists mentions reports uses"),
    (Reply, "answer+s reply respond response+s output result return give write"),
    (
        Form,
        "format+s formatted decimal+s integer+s int float string+s list json markdown bullet+s \
         sentence+s word+s order units",
    ),
    (
        Formatting,
        "round format sort answer_in answer_as answer_with reply_in reply_as reply_with \
         respond_in respond_as respond_with directly_answer just_answer",
    ),
    (
        Continuing,
        "again bit come continue detail+s elaborate else example+s exactly expand explain further \
         give go instead just little mean more now ok okay please really say shorter show simpler \
         simply sure tell not",
    ),
    (
        Dependent,
        "amount cause+s change difference figure main number outcome reason+s result total",
    ),
    (
        Overview,
        "summary summarise summarize overview outline+s gist recap tldr tl takeaway+s compare+s \
         comparison+s differ+s difference+s about",
    ),
    (Salient, "main key"),
    (
        General,
        "all brief contrast detail+s dr entire few finding+s idea+s make message+s point+s \
         provide sentence+s short slides text+s theme+s topic+s up whole write",
    ),
    (Synopsis, "abstract conclusion+s findings highlights overview summary synopsis"),
    (
        Quantity,
        "many much amount+s number+s total+s sum+s average+s percent percentage+s ratio+s rate+s \
         difference+s highest lowest largest smallest",
    ),
    (Valuation, "price+s cost+s value+s expense"),
    (Dating, "when date+s year+s"),
    (Name, "who whom whose where which name+s named called whos wheres title+s titled heading+s"),
    (
        Visual,
        "figure+s picture+s image+s photo+s photograph+s illustration+s chart+s graph+s plot+s \
         diagram+s map+s icon+s logo+s color+s colour+s",
    ),
    (Contents, "contents agenda+s"),
    (Bibliography, "bibliography references cited cite+s"),
    (Running, "header+s footer+s"),
    (Page, "page+s p pp slide+s"),
    (Figure, "figure+s fig+s"),
    (Chart, "chart+s graph diagram map"),
    (Exhibit, "exhibit+s"),
    (Table, "table+s tab"),
    (Algorithm, "algorithm listing"),
    (Section, "section+s sec § chapter+s unit+s article lesson"),
    (Appendix, "appendix annex"),
    (Note, "note+s"),
    (Item, "item"),
    (
        Numbered,
        "step+s passage+s footnote form part level tier phase stage equation version line row \
         column",
    ),
    (
        FrontPage,
        "cover_page front_page title_page cover_slide title_slide on_the_cover in_the_cover \
         on_the_front_cover cover_of_this cover_of_the_document",
    ),
    (BackPage, "back_page on_the_back_cover"),
    (Last, "last final"),
    (Year, "year+s"),
    (Fiscal, "fy fiscal"),
    (Moment, "end ended ending start beginning close closing opening"),
    (Earlier, "before earlier preceding previous prior last ago"),
    (Later, "after following later next"),
    (Base, "from since than versus vs against compared compares relative over"),
    (Until, "to through until"),
    (
        Change,
        "change+s changed difference+s differ+s gap swing swung moved compared versus vs than \
         spread lead+s margin_of ahead behind outperform+s outperformed beat+s exceed+s exceeded \
         trail+s trailed shift shifted improved improvement weakened worsened shortfall cushion",
    ),
    (
        Rise,
        "rose rise+s risen rising increase+s increased increasing grew grow+s grown growing \
         growth up climbed climb+s climbing jumped jump+s gained surged expanded raised boosted \
         lifted widened",
    ),
    (
        Fall,
        "fell fall+s fallen falling decrease+s decreased decreasing decline+s declined declining \
         dropped drop+s dropping down shrank shrunk shrinking slipped dipped contracted \
         reduction+s reduced lowered plunged cut slid narrowed trimmed lowers",
    ),
    (Larger, "more higher greater larger bigger"),
    (Smaller, "less lower fewer smaller"),
    (Better, "improved improvement"),
    (Of, "of"),
    (By, "by"),
    (Respectively, "respectively"),
    (Credit, "gain+s benefit"),
    (
        Gain,
        "profit+s profitable income earnings earned surplus inflow+s positive generated provided \
         brought gain+s benefit",
    ),
    (Loss, "loss+es lost deficit+s outflow+s negative used burned burnt consumed"),
    (
        Outlay,
        "expense+s cost+s charge+s tax+es paid pay payment+s spent spend spending provision \
         purchase+s deduct+s deducted deduction less",
    ),
    (About, "about around approximately approx roughly some circa close_to nearly almost"),
    (Above, "over above more_than at_least exceeding exceeded"),
    (Below, "nearly almost under below less_than fewer_than up_to"),
    (
        Sum,
        "total+s totalled totaled totaling totalling sum+s combined together altogether plus \
         cumulative aggregate add+s added add_up adds_up added_up sign_up signed_up",
    ),
    (Rest, "rest remaining remainder other others leave+s leaving left"),
    (Mean, "average+s averaged averaging mean"),
    (
        Ratio,
        "ratio+s margin+s share proportion rate per percentage fraction portion times accounted \
         represent+s represented turnover made_up make_up makes_up",
    ),
    (Per, "per"),
    (Except, "except excluding unless"),
    (Percent, "percent per_cent pct"),
    (Point, "percentage_point percentage_points point+s pt+s pp"),
    (BasisPoint, "basis_point basis_points bp+s"),
    (Cent, "cent+s pence"),
    (Times, "times x fold"),
    (
        Cardinal,
        "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen \
         fifteen sixteen seventeen eighteen nineteen",
    ),
    (Tens, "twenty thirty forty fifty sixty seventy eighty ninety"),
    (Scale, "hundred thousand+s/k million+s/m/mn/mm billion+s/b/bn trillion+s/tn"),
    (IndianScale, "lakh+s/lac+s crore+s"),
    (Ordinal, "first second third fourth fifth sixth seventh eighth ninth tenth"),
    (Fraction, "half thirds quarter+s/fourths fifths sixths sevenths eighths ninths tenths"),
    (
        Month,
        "january/jan february/feb march/mar april/apr may june/jun july/jul august/aug \
         september/sep/sept october/oct november/nov december/dec",
    ),
    (
        Currency,
        "dollar+s/usd euro+s/eur gbp/sterling/pounds yen/jpy/yuan/rmb/cny rupee+s/inr/rs \
         franc+s/chf",
    ),
    (
        Measure,
        "seconds minute+s hour+s day+s week+s month+s year+s km/kilometre+s/kilometer+s mile+s \
         metre+s/meter+s foot/feet/ft inch+es cm kg/kilogram+s gram+s ton+s/tonne+s lb+s \
         litre+s/liter+s gallon+s acre+s hectare+s kb mb gb tb kw mw gw kwh mwh gwh \
         hz khz mhz ghz",
    ),
    (
        Genre,
        "annual_report/annual_reports quarterly_report/quarterly_reports/interim_report \
         current_report press_release/news_release/immediate_release/earnings_release \
         proxy_statement thesis/dissertation manual/guide handbook brochure agreement report",
    ),
    (Facet, "title/titled author+s/wrote/authored published/publication"),
    (Operator, "plus minus multiplied_by divided_by"),
];

/// What a field abbreviates or renames without saying so. Each line names one thing.
pub const ALIASES: &[&[&str]] = &[
    &["capex", "capital expenditures", "purchases of property", "additions to property"],
    &[
        "revenue",
        "revenues",
        "net sales",
        "net revenue",
        "operating revenues",
        "net operating revenues",
    ],
    &["net income", "net earnings"],
    &["auditor", "auditors", "independent registered public accounting firm"],
    &["opex", "operating expenses"],
    &["cogs", "cost of goods sold", "cost of sales", "cost of revenue"],
    &["eps", "earnings per share", "net income per share", "net income per common share"],
    &["r&d", "research and development"],
    &["sg&a", "selling, general and administrative"],
    &["d&a", "depreciation and amortization"],
    &["pp&e", "ppe", "property, plant and equipment", "property and equipment"],
    &[
        "p&l",
        "income statement",
        "statement of income",
        "statement of operations",
        "statement of earnings",
    ],
    &["balance sheet", "statement of financial position"],
    &["cash flow statement", "statement of cash flows"],
    &[
        "operating cash flow",
        "cash from operations",
        "cash flow from operations",
        "net cash provided by operating activities",
    ],
    &["fcf", "free cash flow"],
    &["ceo", "chief executive officer"],
    &["cfo", "chief financial officer"],
    &["coo", "chief operating officer"],
    &["hq", "headquarters"],
    &["u.s", "usa", "united states"],
    &["uk", "united kingdom"],
    &["lr", "learning rate"],
    &["sota", "state of the art"],
];

//! Pictures within a line: ticks, crosses, check boxes, emoji and whatever has a name.

use scraper::ElementRef;

use super::css::{self, Pattern};
use super::shape::{self, Mark};

/// A picture that is declared to be smaller than this, in pixels, is an icon.
const LEAST_FIGURE_SIDE: u32 = 48;
/// Characters that say yes or no, with the selector that makes emoji of them.
const MARKS: &str = "✓✔✅☑✗✘❌✖❎☒☐\u{FE0F}";

/// What icon sets call the two marks.
const TICKS: &str = "check checkmark tick yes ok done true";
const CROSSES: &str = "x xmark times close cross cancel no false";
/// The words of an icon's name that tell only its set, frame or weight.
const STYLING: &str = "fa bi mdi sd ti icon icons octicon lucide feather tabler glyphicon material \
    circle square fill filled solid outline bold thick small lg o green red";

/// Other boxes are the switches of menus and themes.
static CHECK_BOX: Pattern = Pattern::new(
    "input[type=checkbox i]:is([disabled], li *, td *), [role=checkbox][aria-checked]:empty",
);
/// Fonts that draw an icon in place of its name.
static LIGATURE: Pattern = Pattern::new("[class*=material-icons], [class*=material-symbols]");
static SMALL: Pattern = Pattern::new("[class*=emoji], [class~=icon]");

/// The text for an element, if it is a picture. It is empty for one that only decorates.
pub fn read(element: ElementRef) -> Option<String> {
    if CHECK_BOX.matches(element) {
        let is_ticked =
            element.attr("checked").is_some() || element.attr("aria-checked") == Some("true");
        return Some(if is_ticked { "☑" } else { "☐" }.to_owned());
    }
    if !is_picture(element) {
        return None;
    }
    let mark = || mark(element).map(|mark| mark.sign().to_owned());
    Some(name(element).or_else(mark).unwrap_or_default())
}

/// Whether an element draws something and has no text of its own.
pub fn is_picture(element: ElementRef) -> bool {
    let is_blank =
        || element.child_elements().next().is_none() && element.text().all(|t| t.trim().is_empty());
    let is_named = || mark(element).is_some() || element.attr("aria-label").is_some();
    css::is(element, "img svg")
        || (css::is(element, "i span") && (LIGATURE.matches(element) || (is_blank() && is_named())))
}

/// Whether what is hidden from screen readers may yet tell the eye yes or no.
pub fn may_be_mark(element: ElementRef) -> bool {
    let is_mark = |c: char| c.is_whitespace() || MARKS.contains(c);
    is_picture(element)
        || (css::is(element, "i span") && element.text().flat_map(str::chars).all(is_mark))
}

/// Whether an `img` belongs in its line, and is no figure.
pub fn is_small(image: ElementRef) -> bool {
    let side = |name| image.attr(name)?.trim_end_matches("px").parse::<u32>().ok();
    let is_emoji = |alt: &str| !alt.trim().is_empty() && !alt.contains(char::is_alphanumeric);
    ["width", "height"].into_iter().filter_map(side).any(|pixels| pixels < LEAST_FIGURE_SIDE)
        || image.attr("alt").is_some_and(is_emoji)
        || image.attr("aria-hidden") == Some("true")
        || SMALL.matches(image)
        || mark(image).is_some()
}

/// What the author says that a picture shows. The icon of a link only tells how it opens.
fn name(picture: ElementRef) -> Option<String> {
    let in_link = || css::ancestors(picture).next().is_some_and(|outer| css::is(outer, "a"));
    if picture.attr("aria-hidden") == Some("true") || (!css::is(picture, "img") && in_link()) {
        return None;
    }
    let title = || Some(picture.child_elements().find(|c| css::is(*c, "title"))?.text().collect());
    let given = ["alt", "aria-label"].into_iter().filter_map(|name| picture.attr(name));
    given.map(str::to_owned).chain(title()).find(|name| !name.trim().is_empty())
}

fn mark(picture: ElementRef) -> Option<Mark> {
    let symbol = picture.child_elements().find(|child| css::is(*child, "use"));
    let addresses = symbol.into_iter().flat_map(|symbol| symbol.value().attrs().map(|(_, to)| to));
    let files = addresses.chain(picture.attr("src"));
    let files = files.filter_map(|address| address.rsplit(['/', '#']).next()?.split('.').next());
    let ligature = picture.text().filter(|_| LIGATURE.matches(picture));
    // A class such as `x` or `no` says nothing without the name of an icon set.
    let classes = picture.value().classes().filter(|class| class.contains('-'));
    let mut names = classes.chain(picture.attr("data-icon")).chain(files).chain(ligature);
    names.find_map(mark_named).or_else(|| shape::of(picture))
}

/// `fa-circle-check` is a tick, but neither `fa-spell-check` nor `fa-x-twitter` is a mark.
fn mark_named(name: &str) -> Option<Mark> {
    let has = |list: &str, word: &str| list.split(' ').any(|known| known == word);
    let mut words = name.trim().split(['-', '_']).filter(|word| !has(STYLING, word));
    match (words.next()?, words.next()) {
        (word, None) if has(TICKS, word) => Some(Mark::Tick),
        (word, None) if has(CROSSES, word) => Some(Mark::Cross),
        _ => None,
    }
}

//! How each quantity of a reply stands. The whole reply is read at once, since a result may come
//! before its operands, or be the operand of another.

use itertools::Itertools;

use super::Verdict;
use super::agreement::{Agreement, significant_digits};
use super::claimed::Claimed;
use super::facts::Fact;
use super::figure::Figure;
use super::mention::{Direction, Part};
use super::search::Search;
use super::working::{Expression, Operator, Working};
use crate::answer::Check;
use crate::text::quantity::{Amount, Date, Sign, Value};

/// How many rounds may each find results that the last round's results make possible.
const MOST_ROUNDS: usize = 16;
/// How many quantities back or ahead a number may be repeated or calculated with.
const MEMORY: usize = 120;

#[derive(Debug, Clone, Default)]
enum State<'a> {
    /// Nothing has borne it out yet.
    #[default]
    Open,
    /// The source has this number, but of something else.
    Misplaced,
    /// It is shown to be wrong.
    Refuted,
    /// It claims nothing.
    Exempt,
    /// It is an operand that repeats the digits of this earlier quantity, and stands or falls with it.
    Copy(usize),
    /// It is a date or a name that the source has.
    Found,
    /// It is a fact of the source or, without one, follows from such facts.
    Sound { check: Check, figure: Figure, fact: Option<&'a Fact> },
}

pub struct Ledger<'a> {
    claimed: &'a [Claimed<'a>],
    states: Vec<State<'a>>,
    /// Each step of the calculations that the reply writes out, after the position of its statement's
    /// first quantity.
    steps: Vec<(usize, Figure)>,
}

impl<'a> Ledger<'a> {
    pub fn new(claimed: &'a [Claimed<'a>]) -> Self {
        Self { claimed, states: vec![State::Open; claimed.len()], steps: Vec::new() }
    }

    /// The verdict on each quantity that claims something, in order.
    pub fn verdicts(mut self) -> Vec<Verdict> {
        for at in 0..self.claimed.len() {
            self.states[at] = self.look_up(at);
        }
        let firsts = self.claimed.iter().enumerate().filter(|(_, own)| own.place.1 == 0);
        let workings = firsts.flat_map(|(first, own)| {
            own.statement.workings.iter().map(move |working| (first, working))
        });
        let mut pending = workings.collect_vec();
        for _ in 0..MOST_ROUNDS {
            let before = pending.len();
            pending.retain(|&(first, working)| !self.work_out(first, working));
            // A search comes last, so that what the reply works out is never taken on trust.
            if !self.settle(Self::restated)
                && pending.len() == before
                && !self.settle(Self::searched)
            {
                break;
            }
        }
        self.refute_reversed_changes();
        (0..self.claimed.len()).filter_map(|at| self.verdict(at)).collect()
    }

    /// The reply's amounts that are borne out, nearest first.
    fn sound_near(&self, at: usize) -> impl Iterator<Item = (usize, &Figure, Option<&'a Fact>)> {
        let around = at.saturating_sub(MEMORY)..self.states.len().min(at + MEMORY);
        let sound = around.filter_map(|other| match self.state(other) {
            State::Sound { figure, fact, .. } => Some((other, figure, *fact)),
            _ => None,
        });
        sound.sorted_by_key(|&(other, ..)| {
            (self.statements_apart(at, other), other > at, other.abs_diff(at))
        })
    }

    fn statements_apart(&self, one: usize, other: usize) -> usize {
        self.claimed[one].place.0.abs_diff(self.claimed[other].place.0)
    }

    /// What the cited passages say of a quantity.
    fn look_up(&self, at: usize) -> State<'a> {
        let claimed = &self.claimed[at];
        match &claimed.mention.quantity.value {
            Value::Amount(_) if claimed.is_result => State::Open,
            Value::Amount(amount) if let Some(earlier) = self.copied(at, amount) => {
                State::Copy(earlier)
            }
            _ if claimed.is_no_claim() => State::Exempt,
            Value::Amount(amount) => self.look_up_amount(at, *amount),
            Value::Locator(digits) if claimed.cited().any(|facts| facts.tells(digits)) => {
                State::Found
            }
            Value::Date(Date { year: Some(year), .. })
                if claimed.is_operand
                    && let Some(earlier) = self.copied(at, &Amount::of_year(*year)) =>
            {
                State::Copy(earlier)
            }
            Value::Date(date) if claimed.has_date(*date) => State::Found,
            // What the question gives is only the time or place that the answer is about.
            _ if claimed.is_asked() => State::Exempt,
            Value::Date(Date { year: Some(year), month: None, .. }) => {
                self.look_up_amount(at, Amount::of_year(*year))
            }
            _ => State::Open,
        }
    }

    /// The earlier amount whose digits an operand repeats.
    fn copied(&self, at: usize, amount: &Amount) -> Option<usize> {
        let is_same = |other: &Amount| {
            (other.number, other.decimals) == (amount.number, amount.decimals)
                && (amount.scale.is_none() || other.scale == amount.scale)
        };
        let is_original = |&other: &usize| {
            self.claimed[other].mention.amount().is_some_and(is_same)
                && !matches!(self.states[other], State::Copy(_) | State::Exempt)
        };
        let is_copy = self.claimed[at].is_operand && !self.claimed[at].is_constant();
        (at.saturating_sub(MEMORY)..at).rfind(|other| is_copy && is_original(other))
    }

    /// The state of a quantity, or of the one that it copies.
    fn state(&self, at: usize) -> &State<'a> {
        match &self.states[at] {
            State::Copy(original) => &self.states[*original],
            own => own,
        }
    }

    fn look_up_amount(&self, at: usize, amount: Amount) -> State<'a> {
        let claimed = &self.claimed[at];
        let (stated, usage) = (claimed.stated(amount), claimed.usage());
        let earlier =
            self.sound_near(at).filter_map(|(_, figure, fact)| Some((fact?, figure))).collect_vec();
        let said = |fact: &Fact| earlier.iter().find(|(other, _)| std::ptr::eq(*other, fact));
        let is_repeated = |fact: &Fact| said(fact).is_some();
        let recalled = earlier.iter().map(|&(fact, _)| fact);
        let recalled =
            recalled.filter(|fact| claimed.is_operand || usage.of(&fact.label, fact) > 0.0);
        let agreeing = recalled
            .chain(claimed.facts())
            .filter_map(|fact| Some((fact, stated.agreement(fact)?)));
        let fit = |(fact, agreement): &(&Fact, Agreement)| {
            usage.naming(fact)
                + f32::from(agreement.is_verbatim)
                + 4.0 * f32::from(is_repeated(fact))
        };
        let agreeing = agreeing.sorted_by(|a, b| fit(b).total_cmp(&fit(a))).collect_vec();
        let holds = |(fact, _): &&(&Fact, Agreement)| {
            let is_misnamed = || !is_repeated(fact) && usage.misnames(fact);
            claimed.is_operand
                || !(claimed.reverses(fact) || claimed.misdates(fact) || is_misnamed())
        };
        let Some(&(fact, agreement)) = agreeing.iter().find(holds) else {
            // A short number may well round another fact by chance.
            let is_telling =
                significant_digits(&amount) > 2 || agreeing.iter().any(|(_, how)| how.is_verbatim);
            return if is_telling && !agreeing.is_empty() { State::Misplaced } else { State::Open };
        };
        let check = match agreement.is_verbatim {
            true => Check::Quoted,
            false => Check::Derived { working: format!("{}, rounded or rescaled", fact.text) },
        };
        // A table that names no scale keeps the one that the reply first gave it.
        let figure =
            said(fact).map_or(Figure::of(fact, agreement.power), |(_, said)| said.unsigned());
        let mut figure = figure.stated_as(&stated).unwrap_or(figure);
        figure.subject.extend(&claimed.mention.near);
        let is_negative = amount.sign == Sign::Minus || (fact.is_negative() && !fact.is_deduction);
        let figure = if is_negative { figure.negated() } else { figure };
        State::Sound { check, figure, fact: Some(fact) }
    }

    /// Does a calculation that the reply writes out, unless an operand is not yet borne out. `first`
    /// is the position of its statement's first quantity.
    fn work_out(&mut self, first: usize, working: &Working) -> bool {
        let mut steps = Vec::new();
        let Some(value) = self.evaluate(first, &working.expression, false, &mut steps) else {
            return false;
        };
        for leaf in working.expression.leaves() {
            if matches!(self.states[first + leaf], State::Open | State::Misplaced) {
                self.states[first + leaf] = State::Exempt;
            }
        }
        if let Some(result) = working.result.map(|result| first + result) {
            self.states[result] = self.as_result(result, &value).unwrap_or(State::Refuted);
        }
        self.steps.extend(steps.into_iter().map(|step| (first, step)));
        true
    }

    /// The value of an expression. If it `is_given`, its numbers need no source.
    fn evaluate(
        &self,
        first: usize,
        expression: &Expression,
        is_given: bool,
        steps: &mut Vec<Figure>,
    ) -> Option<Figure> {
        let value = match expression {
            Expression::Amount(leaf) => return self.operand(first + leaf, is_given),
            Expression::Negated(inner) => self.evaluate(first, inner, is_given, steps)?.negated(),
            Expression::Binary(operator, sides) => {
                let [left, right] = &**sides;
                // An exponent, and the count that a sum is divided by, are the reply's own.
                let count = Some(left.leaves().len() as f64);
                let is_own = match (operator, right) {
                    (Operator::Over, Expression::Amount(leaf)) => {
                        self.claimed[first + leaf].mention.amount().map(|own| own.number) == count
                    }
                    _ => *operator == Operator::Power,
                };
                let right = self.evaluate(first, right, is_given || is_own, steps)?;
                self.evaluate(first, left, is_given, steps)?.apply(*operator, &right)
            }
        };
        steps.extend((!is_given).then(|| value.clone()));
        Some(value)
    }

    /// An operand's value: that of its source or, if it needs none, its own.
    fn operand(&self, at: usize, is_given: bool) -> Option<Figure> {
        let claimed = &self.claimed[at];
        let year = claimed.mention.quantity.date().and_then(|date| date.year);
        let year = year.map(Amount::of_year);
        let amount = claimed.mention.amount().copied().or(year)?;
        let given = Figure::given(&amount, claimed.text());
        match self.state(at) {
            State::Sound { figure, .. } if !is_given => {
                let is_negative = amount.sign == Sign::Minus
                    || (amount.sign == Sign::Brackets && figure.exact < 0.0);
                let keeps_sign = is_negative == (figure.exact < 0.0);
                let figure = if keeps_sign { figure.clone() } else { figure.negated() };
                Some(Figure { working: given.working, operator: None, ..figure })
            }
            State::Exempt | State::Found => Some(given),
            State::Open if claimed.is_asked() => Some(given),
            _ => is_given.then_some(given),
        }
    }

    /// The state of a quantity that states a calculated figure, if it does.
    fn as_result(&self, at: usize, figure: &Figure) -> Option<State<'a>> {
        let claimed = &self.claimed[at];
        let amount = *claimed.mention.amount()?;
        let mut figure = figure.stated_as(&claimed.stated(amount))?;
        // A result is what its own sentence calls it.
        if claimed.is_result {
            figure.subject = claimed.sentence().words.clone();
        }
        figure.subject.extend(&claimed.mention.near);
        let change = claimed.mention.change().filter(|_| !claimed.is_operand);
        let is_reversed = change.zip(figure.change).is_some_and(|(own, its)| own != its)
            || (amount.sign == Sign::Minus
                && figure.exact > 0.0
                && figure.change != Some(Direction::Down));
        let check = Check::Derived { working: figure.working.clone() };
        Some(if is_reversed { State::Refuted } else { State::Sound { check, figure, fact: None } })
    }

    /// Gives each open amount the state that `judge` finds for it. Returns whether it found any.
    fn settle(&mut self, judge: fn(&Self, usize) -> Option<State<'a>>) -> bool {
        let mut found = false;
        for at in 0..self.states.len() {
            let is_open = matches!(self.states[at], State::Open | State::Misplaced)
                && !self.claimed[at].is_result;
            if let Some(state) = is_open.then(|| judge(self, at)).flatten() {
                (self.states[at], found) = (state, true);
            }
        }
        found
    }

    /// A number that repeats a result, perhaps rounded.
    fn restated(&self, at: usize) -> Option<State<'a>> {
        let said =
            self.sound_near(at).filter(|(.., fact)| fact.is_none()).map(|(_, figure, _)| figure);
        let steps = self.steps.iter().filter(|(first, _)| first.abs_diff(at) <= MEMORY);
        let states =
            said.chain(steps.map(|(_, step)| step)).filter_map(|figure| self.as_result(at, figure));
        states.min_by_key(|state| matches!(state, State::Refuted))
    }

    /// A number that follows from others by a calculation that the reply leaves out. One that the
    /// source gives to something else must follow from what its own sentence says.
    fn searched(&self, at: usize) -> Option<State<'a>> {
        let claimed = &self.claimed[at];
        let amount = *claimed.mention.amount().filter(|_| !claimed.is_incidental())?;
        let is_misplaced = matches!(self.states[at], State::Misplaced);
        let near = self.sound_near(at);
        let said = near.map(|(other, figure, _)| (figure, self.statements_apart(at, other)));
        let search = Search { claimed, amount, said: said.collect(), is_misplaced };
        self.as_result(at, &search.run()?)
    }

    /// Refutes "rose from 7 to 5", although both numbers are in the source.
    fn refute_reversed_changes(&mut self) {
        let amounts = (self.claimed.iter().enumerate())
            .filter_map(|(at, own)| Some((at, own.place.0, own.mention, own.mention.amount()?)));
        for (first, second) in
            amounts.tuple_windows().filter(|(a, b): &((_, _, _, _), (_, _, _, _))| a.1 == b.1)
        {
            let is_one_subject = first.2.near.iter().all(|term| second.2.near.contains(term));
            let ((.., start, old), (at, _, end, new)) = match (first.2.part, second.2.part) {
                (Part::From, Part::To) => (first, second),
                (Part::To, Part::From) if is_one_subject => (second, first),
                _ => continue,
            };
            let are_alike = [old.sign, new.sign] == [Sign::Unmarked; 2]
                && (old.unit, old.scale.is_some()) == (new.unit, new.scale.is_some())
                && (start.side.is_none() || end.side.is_none() || start.side == end.side);
            let rise = new.size() - old.size();
            if are_alike
                && rise != 0.0
                && first.2.trend.is_some_and(|trend| trend != Direction::of(rise))
            {
                self.states[at] = State::Refuted;
            }
        }
    }

    fn verdict(&self, at: usize) -> Option<Verdict> {
        let claimed = &self.claimed[at];
        let (check, fact) = match self.state(at) {
            State::Exempt | State::Copy(_) => return None,
            State::Open | State::Misplaced if claimed.is_incidental() && !claimed.is_replaced() => {
                return None;
            }
            State::Open if !claimed.is_result => (None, None),
            State::Open | State::Misplaced | State::Refuted => (Some(Check::Unverified), None),
            State::Found => (Some(Check::Quoted), None),
            State::Sound { check, fact, .. } => (Some(check.clone()), *fact),
        };
        let (own, start) = (&claimed.mention.quantity.range, claimed.statement.start);
        let source = fact.map(|fact| (fact.passage, fact.range.clone()));
        let range = start + own.start..start + own.end;
        Some(Verdict { claim: claimed.statement.claim, range, check, source })
    }
}

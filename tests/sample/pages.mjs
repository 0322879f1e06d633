// The report's words, a function for each page.

import { COSTS, SITES } from './data.mjs';
import * as draw from './drawings.mjs';
import { eelBoard } from './picture.mjs';
import { COLOR, MEASURE, PAGE } from './theme.mjs';

const SITE_TABLE = {
  edges: [8, 122, -250, -328, -398, 420],
  header: ['Site', 'Reach', 'Nitrate 2020', 'Nitrate 2024', 'Oxygen (%)', 'Status'],
};
const SITES_ON_FIRST_PAGE = 18;

export async function writePages(report) {
  const front = [cover, contents, summary, plan];
  const findings = [salmon, eels, floods, water, waterContinued, costs, lessons, future];
  for (const write of [...front, ...findings]) {
    report.page();
    await write(report);
    if (report.y > PAGE.bottom + 24) throw new Error(`The page "${write.name}" overflows.`);
  }
}

function cover(r) {
  draw.cover(r);
  const title = { font: 'serifBold', size: 54, color: 'white' };
  const line = { font: 'serif', size: 17, color: COLOR.sand };
  r.text('Tarrow River Trust', PAGE.left, 84, { font: 'sansBold', size: 13, color: COLOR.shallow });
  r.text('Letting the', PAGE.left, 160, title);
  r.text('Tarrow Run', PAGE.left, 220, title);
  r.text('A five-year review of a river’s restoration, 2020–2024', PAGE.left, 310, line);
  const notice = 'A fictional report. The river, the trust and every figure are invented.';
  r.text(notice, PAGE.left, 730, { font: 'sansBold', size: 10.5, color: COLOR.deep });
}

function contents(r) {
  r.heading('Contents');
  r.y = 430;
  r.subheading('About this report');
  r.paragraph(`This report is fiction. It was written as a sample for FlowReader, so that there is
    something to ask about before you open a document of your own. The places, the organisation and
    the measurements do not exist, and nothing here should be cited as fact.`);
  r.y += 12;
  r.subheading('Terms');
  r.list(
    'A weir is a low dam that raises the level of a river, often to drive a mill.',
    'A fish pass is a flight of small pools that lets fish climb around a barrier.',
    'A redd is the nest that a salmon digs in clean gravel.',
    'An elver is a young eel on its way upstream from the sea.',
  );
}

function summary(r) {
  r.section('Summary');
  r.lead(`Five years ago the Tarrow was a straightened, silted river that salmon could not climb and
    that flooded its only town. Today it runs freely for most of its length, and the town stayed dry
    through the wettest day on record.`);
  [
    ['41 km', 'of river reopened to fish'],
    ['1,260', 'salmon returned in 2024'],
    ['£12.2m', 'spent over five years'],
  ].forEach(([figure, meaning], index) => {
    const x = PAGE.left + index * 164;
    r.pdf.roundedRect(x, r.y, 151, 86, 6).fill(COLOR.wash);
    r.text(figure, x + 16, r.y + 12, { font: 'serifBold', size: 28, color: COLOR.river });
    r.text(meaning, x + 16, r.y + 55, { size: 9.5 });
  });
  r.y += 116;
  r.columns(
    `The programme had three aims: to bring migratory fish back to the upper river, to lower the
    risk of flooding in Marlbeck, and to cut the nitrate that reaches the estuary. It met the first
    two and came close to the third.`,
    `Salmon responded fastest. Their numbers rose more than twentyfold in the three years after the
    largest barrier came down, as Section~3 describes. Eels, lampreys and otters have followed them
    upstream.`,
    `A new wetland above the town now holds back storm water. It passed its first real test in
    November 2023, which Section~4 compares with the flood of 2019.`,
    `Water quality improved at 25 of the 26 monitoring sites. The exception is a small tributary
    below the town, and it is the reason that the nitrate target was missed. Table~1 gives the
    results for every site.`,
    `The work cost 11 percent more than planned. Nearly all of the excess came from a single
    project, and Section~7 explains how it might have been foreseen.`,
    `The Trust now proposes a second programme, smaller than the first, to finish the work on the
    lower river by 2029.`,
  );
}

function plan(r) {
  r.section('The river and the plan');
  r.lead(`The Tarrow falls 410 metres in 58 kilometres, from peat moor through dairy pasture to the
    market town of Marlbeck and the sea.`);
  const caption = 'The Tarrow from source to sea, with the places named in this report.';
  r.figure(1, 200, caption, (top) => draw.map(r, top));
  r.columns(
    `Two centuries of industry left two barriers on the main river, both marked in Figure~1. Corran
    Weir, 4.2 metres high, was built in 1847 to supply a tannery. It stopped all but the strongest
    fish. The smaller weir at Sedge Mill still drives a working waterwheel and is protected by law.`,
    `In the 1960s the middle river was straightened and embanked to drain Heron Flats for grazing.
    Rain that had once taken a day to reach the town began to arrive in hours, and it carried the
    fields’ fertiliser with it.`,
    `The plan agreed in 2020 had four parts. Corran Weir would be removed outright. Sedge Mill would
    keep its weir and gain a fish pass. The embankments at Heron Flats would be breached, to make a
    wetland of 140 hectares.`,
    `Lastly, farms would be paid to fence their cattle back from the water and to plant the banks.
    By the end of 2024, 63 of the valley’s 80 farms had joined, and they had planted 212,000 trees,
    mostly alder and willow.`,
  );
}

function salmon(r) {
  r.section('The return of the fish');
  r.subsection('Salmon');
  r.columns(
    `Corran Weir was taken down between June and September 2021. The first salmon was seen above
    the site eleven days after the machines left. Together with the fish pass, the removal opened 41
    kilometres of spawning gravel that had been out of reach since the weir was built.`,
    `The count of adult salmon rose from 61 in 2021 to 1,260 in 2024 (Figure~2). The programme’s
    target of 800 a year had not been expected before 2028.`,
    `Most of the early arrivals were strays from neighbouring rivers, drawn by the new flow. Scale
    samples show that the first fish hatched in the upper Tarrow came back in 2024, when they made
    up about a fifth of the run.`,
    `Surveyors found 388 redds that winter, the highest of them only two kilometres below Tarrow
    Head. No hatchery fish were released at any time.`,
  );
  const caption = 'Adult salmon counted each year. Darker bars follow the removal of Corran Weir.';
  r.figure(2, 220, caption, (top) => draw.salmonChart(r, top));
  r.footnote(`Note: counts before 2022 were made by eye from Sedge Mill, and may be low by as much
    as a quarter. Later counts come from an automatic counter.`);
}

async function eels(r) {
  const picture = await eelBoard();
  r.subsection('Eels and other wildlife');
  r.paragraph(`Eels cannot leap, so the fish pass at Sedge Mill has a separate ramp lined with
    bristles. A camera counts each eel that climbs it, and a board beside the footpath shows the
    total for the season. Figure~3 shows the number of eels counted by the end of 2024.`);
  r.y += 6;
  const caption = 'The display board at Sedge Mill, showing the number of eels counted in 2024.';
  r.figure(3, 255, caption, (top) => r.pdf.image(picture, PAGE.left, top, { width: MEASURE }));
  r.columns(
    `Elvers arrive from the estuary on the spring tides of April and May, and climb mostly on dark,
    warm nights. Volunteers clear the ramp of leaves every week in the season, since a blocked ramp
    dries out within hours.`,
    `Sea lampreys spawned at Corran Rapids in 2023, on gravel that had lain under the weir’s pond.
    They had never been recorded in the river before.`,
    `Otters now hold five territories, up from one. Kingfishers nest in the bare banks that the
    river has cut for itself at Withy Bend, and a bittern wintered in the reeds of Heron Flats in
    2024.`,
    `Not every species gained. The pike and bream of the still water above the weir have declined,
    and the angling club has moved its matches to a gravel pit.`,
  );
}

function floods(r) {
  r.section('Floods');
  r.lead(`Two storms of almost the same size, four years apart, show what the wetland at Heron Flats
    has done for Marlbeck.`);
  const caption = 'The river’s level after two storms, in hours from the heaviest rain.';
  r.figure(4, 230, caption, (top) => draw.floodChart(r, top));
  r.columns(
    `In February 2019, 88 millimetres of rain fell in a day. The river peaked at 3.9 metres at
    Marlbeck Bridge, overtopped the town’s walls and flooded 214 homes. The damage was put at £9.6
    million.`,
    `In November 2023 the valley received 94 millimetres, the most ever measured there. This time
    the wetland stored 1.9 million cubic metres of water and let it go over three days.`,
    `As Figure~4 shows, the flood peak was 0.8 metres lower and came nine hours later. No homes were
    flooded, although the quay and two car parks were under water for a night.`,
    `The protection has a limit. The walls are overtopped at 3.4 metres, and modelling suggests that
    a second storm within 48 hours would find the wetland still full. Section~8 proposes a remedy.`,
  );
}

function water(r) {
  r.section('Water quality');
  r.columns(
    `The Trust samples 26 sites every month. Nitrate, which comes mainly from fertiliser and slurry,
    feeds the algae that smother gravel and rob the water of oxygen. The target was to bring every
    site below 7 milligrams a litre by 2024.`,
    `Table~1 lists the sites from source to sea. The largest fall was at the outlet of Heron Flats,
    where reeds and wet soil now take up much of the nitrate that enters the wetland. Every site
    downstream shares the benefit.`,
  );
  r.anchor('Table 1');
  const title = 'Table 1. Water quality by site (nitrate in milligrams a litre, yearly mean)';
  r.table({ ...SITE_TABLE, title, rows: SITES.slice(0, SITES_ON_FIRST_PAGE) });
}

function waterContinued(r) {
  r.table({ ...SITE_TABLE, title: 'Table 1 (continued)', rows: SITES.slice(SITES_ON_FIRST_PAGE) });
  r.subsection('The site that got worse');
  r.columns(
    `Dyers Brook is the only site where water quality got worse, and the only one still above the
    nitrate target. The brook drains no farmland, so the payments to farms could not help it.`,
    `Dye tests in 2023 traced the pollution to a storm overflow on the town’s sewer. The overflow
    spilled on 71 days that year, against 40 in 2020, because 600 new houses had been joined to a
    pipe laid for half that number.`,
    `The effect reaches the main river at Osier Island, where oxygen falls sharply on warm nights.
    Salmon pass this stretch quickly, but young fish on their way to the sea linger in it.`,
    `The sewer lies outside the Trust’s control. An agreement with the water company, signed in
    December 2024, is the first item of the plan in Section~8.`,
  );
}

function costs(r) {
  const pounds = (amount) => amount.toLocaleString('en');
  const row = ([work, budget, cost]) => [work, ...[budget, cost, cost - budget].map(pounds)];
  const sum = (column) => COSTS.reduce((total, line) => total + line[column], 0);
  r.section('What it cost');
  r.lead(`The programme cost £12.2 million against a budget of £11.0 million. Without the overrun at
    Corran Weir it would have finished slightly under budget.`);
  r.anchor('Table 2');
  r.table({
    title: 'Table 2. Budget and final cost, 2020–2024 (£ thousands)',
    edges: [8, -290, -380, -471],
    header: ['Work', 'Budget', 'Final cost', 'Difference'],
    rows: COSTS.map(row),
    total: row(['Total', sum(1), sum(2)]),
  });
  r.columns(
    `Table~2 sets each project against its budget. Removing Corran Weir cost £3.45 million, which
    was 64 percent more than planned, for the reason given in Section~7. The wetland came in under
    budget because the spoil from its embankments was reused on site.`,
    `A national flood fund paid 55 percent of the total and the water company 25 percent. The rest
    came from the county, the angling club and 3,100 private gifts.`,
    `The wetland has probably paid for itself already. Had the storm of 2023 met the old river, the
    Trust’s model puts the damage at £11 million, nearly three times what Heron Flats cost to build.`,
    `Upkeep will cost about £190,000 a year. Most of that is monitoring, and the remainder is the
    repair of fences and the cutting of reeds.`,
  );
}

function lessons(r) {
  r.section('What went wrong');
  r.lead('Three things did not go to plan. Each holds a lesson for anyone who restores a river.');
  r.subsection('Contaminated silt');
  r.columns(
    `The removal of Corran Weir ran over budget because the silt behind it was contaminated with
    chromium from the old tannery. The survey had taken only four cores, all from the top metre, and
    all were clean. The polluted layer lay two metres down.`,
    `Instead of being left to wash out, 18,000 tonnes of silt had to be dug up and taken to a
    licensed landfill. That added £1.35 million and seven weeks. A full survey would have cost
    £40,000 and allowed the silt to be sealed in place.`,
  );
  r.subsection('Trees lost to drought');
  r.columns(
    `Nearly a third of the saplings planted in the spring of 2022 died in that summer’s drought.
    Losses were worst on the thin soils of south-facing banks, and they had to be made good at the
    Trust’s expense.`,
    `Planting has since moved to November, so that roots have a winter in which to grow. Of the
    trees planted in autumn, 93 percent have survived their first two years.`,
  );
  r.subsection('A slow start with farms');
  r.columns(
    `Only nine farms joined in the first year. The contract ran for twenty years, which was longer
    than most tenants’ leases, and it paid nothing until the fences had been inspected.`,
    `In 2021 the Trust cut the term to five years and began to pay half in advance. Thirty-one farms
    signed within six months, and none has left since.`,
  );
}

function future(r) {
  r.section('The next five years');
  r.lead(`The second programme, from 2025 to 2029, has a budget of £6.4 million and turns from the
    upper river to the lower.`);
  r.list(
    `Stop the spills into Dyers Brook. The water company will build a storage tank of 2,500 cubic
    metres by 2027, which should cut the overflow to fewer than ten days a year.`,
    `Add a second wetland of 55 hectares at Long Holme, so that Marlbeck is protected from two storms
    in quick succession.`,
    'Bring the remaining 17 farms into the scheme, and renew the contracts that end in 2026.',
    'Replace the tidal flap at Saltings Gate with one that elvers can pass.',
    'Core the full depth of the silt before any further structure is removed.',
  );
  r.subsection('How success will be judged');
  r.columns(
    `By 2029 the Trust aims for a run of 2,000 salmon, at least half of them hatched in the Tarrow,
    and for good or high status at every monitoring site.`,
    `The same 26 sites will be sampled by the same methods, so that the next review can be set
    directly beside Table~1. It will be published in the spring of 2030.`,
  );
}

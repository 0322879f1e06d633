// The report's figures. All are invented.

/** Printed in the picture of Figure 3, and nowhere in the text. */
export const PICTURE_NUMBER = '4817';

export const SALMON = [
  [2018, 46],
  [2019, 38],
  [2020, 52],
  [2021, 61],
  [2022, 340],
  [2023, 705],
  [2024, 1260],
];

/** Site, reach, nitrate in 2020 and 2024, oxygen in 2024, status. */
export const SITES = [
  ['Tarrow Head', 'Upper', '1.2', '1.1', 98, 'High'],
  ['Blackmoss Ford', 'Upper', '1.6', '1.3', 97, 'High'],
  ['Curlew Gill', 'Upper', '1.9', '1.4', 97, 'High'],
  ['Stannet Bridge', 'Upper', '2.4', '1.8', 95, 'High'],
  ['Fellgate', 'Upper', '3.1', '2.2', 94, 'Good'],
  ['Rowan Pool', 'Upper', '3.4', '2.3', 95, 'Good'],
  ['Ottery Stones', 'Upper', '3.8', '2.6', 93, 'Good'],
  ['High Garth', 'Upper', '4.2', '2.9', 92, 'Good'],
  ['Sedge Mill', 'Middle', '6.0', '3.7', 91, 'Good'],
  ['Withy Bend', 'Middle', '6.6', '3.9', 90, 'Good'],
  ['Heron Flats inlet', 'Middle', '7.9', '5.6', 88, 'Moderate'],
  ['Heron Flats outlet', 'Middle', '8.1', '3.2', 92, 'Good'],
  ['Long Holme', 'Middle', '7.7', '3.8', 90, 'Good'],
  ['Pinfold Lane', 'Middle', '7.5', '4.1', 89, 'Good'],
  ['Corran Pool', 'Middle', '8.4', '4.4', 93, 'Good'],
  ['Corran Rapids', 'Middle', '8.2', '4.3', 96, 'Good'],
  ['Tanner Reach', 'Lower', '8.8', '4.9', 87, 'Good'],
  ['Marlbeck Bridge', 'Lower', '9.1', '5.2', 86, 'Moderate'],
  ['Marlbeck Quay', 'Lower', '9.4', '5.5', 84, 'Moderate'],
  ['Dyers Brook', 'Lower', '11.3', '12.6', 61, 'Poor'],
  ['Osier Island', 'Lower', '9.9', '6.8', 80, 'Moderate'],
  ['Ferry Steps', 'Lower', '9.2', '6.1', 83, 'Moderate'],
  ['Saltings Gate', 'Estuary', '7.4', '4.8', 86, 'Good'],
  ['Eel Pie Creek', 'Estuary', '6.8', '4.5', 87, 'Good'],
  ['Samphire Point', 'Estuary', '5.1', '3.6', 90, 'Good'],
  ['Tarrow Mouth', 'Estuary', '3.9', '2.8', 94, 'Good'],
];

/** Work, budget and final cost, in thousands of pounds. */
export const COSTS = [
  ['Removal of Corran Weir', 2100, 3450],
  ['Fish pass at Sedge Mill', 900, 870],
  ['Wetland at Heron Flats', 4200, 3980],
  ['Tree planting and fencing', 1300, 1410],
  ['Payments to farms', 1800, 1720],
  ['Monitoring', 700, 770],
];

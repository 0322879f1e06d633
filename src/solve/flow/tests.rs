use proptest::collection::vec;
use proptest::prelude::*;

use super::*;

/// Small networks, rich in parallel arcs, loops and free cycles.
fn networks() -> impl Strategy<Value = Network> {
    (2..9_u32).prop_flat_map(|vertices| {
        let vertex = || (0..vertices).prop_map(Vertex);
        let cost = (0..8_u16).prop_map(|cost| cost.saturating_sub(2));
        let arc = (vertex(), vertex(), 0..6_u16, cost).prop_map(|(from, to, capacity, cost)| Arc {
            from,
            to,
            capacity,
            cost,
        });
        let network = move |(arcs, budget)| Network { vertices, arcs, budget };
        (vec(arc, 0..40), 0..16_u32).prop_map(network)
    })
}

/// Networks of many blocks and deep trees, in which most pivots tie and move no flow.
fn degenerate_networks() -> impl Strategy<Value = Network> {
    (2..60_u32, 0..3_u16).prop_flat_map(|(vertices, dearest)| {
        let vertex = || (0..vertices).prop_map(Vertex);
        let arc = (vertex(), vertex(), 0..3_u16, 0..=dearest)
            .prop_map(|(from, to, capacity, cost)| Arc { from, to, capacity, cost });
        let network = move |(arcs, budget)| Network { vertices, arcs, budget };
        (vec(arc, 0..300), prop_oneof![0..8_u32, Just(u32::MAX)]).prop_map(network)
    })
}

/// The value and cost found by sending one unit at a time along a Bellman-Ford path.
fn naive(network: &Network) -> (u32, u64) {
    let mut carried = vec![0_i32; network.arcs.len()];
    let mut total = 0;
    for value in 0..network.budget {
        let mut best = vec![None; network.vertices as usize];
        best[Vertex::SOURCE.index()] = Some((0_i64, Vec::new()));
        for (position, arc) in (0..network.vertices).flat_map(|_| network.arcs.iter().enumerate()) {
            for (from, to, step) in [(arc.from, arc.to, 1), (arc.to, arc.from, -1)] {
                let Some((cost, mut steps)) = best[from.index()].clone() else { continue };
                let cost = cost + i64::from(step) * i64::from(arc.cost);
                let fits = (0..=arc.capacity.into()).contains(&(carried[position] + step));
                if fits && best[to.index()].as_ref().is_none_or(|(known, _)| cost < *known) {
                    steps.push((position, step));
                    best[to.index()] = Some((cost, steps));
                }
            }
        }
        let Some((cost, steps)) = &best[Vertex::SINK.index()] else { return (value, total) };
        steps.iter().for_each(|&(position, step)| carried[position] += step);
        total += u64::try_from(*cost).unwrap();
    }
    (network.budget, total)
}

#[test]
fn the_certificate_rejects_flows_that_are_not_optimal() {
    let mut network = Network::new(2);
    network.add_arc(Vertex::SOURCE, Vertex::SINK, 2, 1);
    network.add_arc(Vertex::SOURCE, Vertex::SINK, 2, 5);
    let certificate = Certificate { potentials: vec![0, 1], source_side: None };
    let forged = |value, cost, on_arcs: [u16; 2]| {
        Flow { value, cost, on_arcs: on_arcs.into(), certificate: certificate.clone() }
            .verify(&network)
    };
    assert_eq!(forged(2, 2, [2, 0]), Ok(()));
    assert_eq!(forged(2, 6, [1, 1]), Err(Violation::NotCheapest(1)));
    assert_eq!(forged(1, 1, [1, 0]), Err(Violation::NotLargest));
    assert_eq!(forged(3, 3, [3, 0]), Err(Violation::Overfull(0)));
    assert_eq!(forged(2, 1, [1, 0]), Err(Violation::Leak(0)));
    assert_eq!(forged(2, 1, [2, 0]), Err(Violation::WrongCost));
}

#[test]
fn the_largest_numbers_do_not_overflow() {
    let mut network = Network::new(u32::MAX);
    let middle = network.add_vertex();
    for _ in 0..3 {
        network.add_arc(Vertex::SOURCE, middle, u16::MAX, u16::MAX);
        network.add_arc(middle, Vertex::SINK, u16::MAX, u16::MAX);
    }
    let flow = network.solve();
    assert_eq!((flow.value, flow.cost), (3 * 65_535, 6 * 65_535 * 65_535));
}

proptest! {
    #![proptest_config(crate::seeded(512))]

    #[test]
    fn every_solution_is_certified_and_matches_the_naive_one(network in networks()) {
        let flow = network.solve();
        prop_assert_eq!(flow.verify(&network), Ok(()));
        prop_assert_eq!((flow.value, flow.cost), naive(&network));
    }

    #[test]
    fn degenerate_networks_end_in_a_certified_solution(network in degenerate_networks()) {
        prop_assert_eq!(network.solve().verify(&network), Ok(()));
    }

    #[test]
    fn paths_conserve_the_flow(network in networks()) {
        let flow = network.solve();
        let mut carried = vec![0; network.arcs.len()];
        let (mut value, mut cost) = (0, 0);
        for path in flow.paths(&network) {
            let mut visited = vec![Vertex::SOURCE];
            for &position in &path.arcs {
                let arc = network.arcs[position];
                prop_assert!(visited.last() == Some(&arc.from) && !visited.contains(&arc.to));
                visited.push(arc.to);
                carried[position] += path.amount;
                cost += u64::from(path.amount) * u64::from(arc.cost);
            }
            prop_assert!(path.amount > 0 && visited.last() == Some(&Vertex::SINK));
            value += u32::from(path.amount);
        }
        prop_assert_eq!((value, cost), (flow.value, flow.cost));
        prop_assert!(carried.iter().zip(&flow.on_arcs).all(|(in_paths, in_flow)| in_paths <= in_flow));
    }
}

//! A rooted tree whose subtrees move in constant time.

use std::iter::successors;

/// No vertex has this index, so looking it up finds nothing.
const NONE: usize = usize::MAX;

#[derive(Clone, Copy)]
struct Node {
    parent: usize,
    first_child: usize,
    previous_sibling: usize,
    next_sibling: usize,
}

pub(super) struct Tree(Vec<Node>);

impl Tree {
    /// Vertices that are yet to be attached.
    pub fn new(vertices: usize) -> Self {
        let alone =
            Node { parent: NONE, first_child: NONE, previous_sibling: NONE, next_sibling: NONE };
        Self(vec![alone; vertices])
    }

    pub fn parent(&self, vertex: usize) -> usize {
        self.0[vertex].parent
    }

    pub fn attach(&mut self, vertex: usize, parent: usize) {
        let next_sibling = std::mem::replace(&mut self.0[parent].first_child, vertex);
        if let Some(next) = self.0.get_mut(next_sibling) {
            next.previous_sibling = vertex;
        }
        self.0[vertex] = Node { parent, previous_sibling: NONE, next_sibling, ..self.0[vertex] };
    }

    /// Takes `vertex` from its parent's children, so that it can be attached elsewhere.
    pub fn detach(&mut self, vertex: usize) {
        let Node { parent, previous_sibling, next_sibling, .. } = self.0[vertex];
        if let Some(next) = self.0.get_mut(next_sibling) {
            next.previous_sibling = previous_sibling;
        }
        match self.0.get_mut(previous_sibling) {
            Some(previous) => previous.next_sibling = next_sibling,
            None => self.0[parent].first_child = next_sibling,
        }
    }

    /// The vertices from `start` up to its `ancestor`, which is left out.
    pub fn climb(&self, start: usize, ancestor: usize) -> impl Iterator<Item = usize> {
        successors(Some(start), |&vertex| Some(self.parent(vertex)))
            .take_while(move |&vertex| vertex != ancestor)
    }

    /// `top` and all below it, parents before their children.
    pub fn subtree(&self, top: usize) -> impl Iterator<Item = usize> {
        successors(Some(top), move |&(mut vertex)| {
            let mut next = self.0[vertex].first_child;
            while next == NONE && vertex != top {
                (next, vertex) = (self.0[vertex].next_sibling, self.0[vertex].parent);
            }
            (next != NONE).then_some(next)
        })
    }
}

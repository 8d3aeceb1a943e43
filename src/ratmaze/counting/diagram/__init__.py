"""A set of routes as layers of states, and the one sweep that builds them.

A *state* is all that the rest of a route needs to know about the part so far. A `Spec` says what a state is and which
states follow it, each by an *arc*, so that a route is one way through the layers. Equal states merge. For right and
down in an open 2x3, a state is just the rat's cell:

    layer 0      layer 1      layer 2      layer 3
    (0, 0): 1    (0, 1): 1    (0, 2): 1    (1, 2): 3
                 (1, 0): 1    (1, 1): 2

An `Evaluator` gives each state a number, here the ways to reach it. Where lengths matter a state has several *nodes*,
one for each length from its shortest to its longest, and each node has a number. Otherwise a state is one node.

The whole diagram is never held. The `Sweep` goes a *stage* of a few steps at a time, and keeps only the `Layer` between
two stages. It deals a large layer into *shards*, whose states cannot merge with another shard's during the stage. For
each shard a `Builder` builds a `Slab`: the stage's layers and arcs, as far as they come from that shard. A slab is
small enough for the processor's cache, and needs nothing from other slabs, so each thread takes its own.
"""

#pragma once

#include "proto/document/lens/link.h"
#include "proto/document/node.h"

namespace pg {

/// A node of a graph, with what feeds it and what it feeds.
struct Neighbourhood {
    Link centre;
    std::vector<Link> producers;
    std::vector<Link> consumers;
};

/// A skill: knows which values name other things. Asked about any node, whatever its subjects.
class LinkLens {
public:
    virtual ~LinkLens() = default;

    /// These two must be quick.
    virtual bool isLink(const Node& node) const = 0;
    virtual bool canBeReferredTo(const Node& node) const = 0;

    /// Fails with Error::Kind::NotFound for a link that leads nowhere. `file` is the document's.
    virtual Result<Link> follow(const Node& link, const QString& file, Progress& progress) const = 0;
    virtual Result<std::vector<Link>> references(const Node& node, Progress& progress) const = 0;
};

/// A skill: reads a message as a node of a graph.
class GraphNodeLens {
public:
    virtual ~GraphNodeLens() = default;

    virtual bool isGraphNode(const Node& node) const = 0;
    virtual Result<Neighbourhood> neighbourhood(const Node& node, Progress& progress) const = 0;
};

// The questions are quick. The searches read the model, so they take nodes that scan in full.

/// Whether a node names something, or is a small message with a field that does.
bool canFollow(const Node& node);
Result<Link> follow(const Node& node, const QString& file, Progress& progress = Progress::unwatched());

/// Whether a node is, or names, something that can be referred to.
bool canFindReferences(const Node& node);
Result<std::vector<Link>> findReferences(const Node& node, Progress& progress = Progress::unwatched());

bool isGraphNode(const Node& node);
Result<Neighbourhood> neighbourhoodOf(const Node& node, Progress& progress = Progress::unwatched());

} // namespace pg

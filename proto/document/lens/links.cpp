#include "proto/document/lens/links.h"

#include "proto/document/lens/skills.h"

namespace pg {
namespace {

template <typename Skill>
const Skill* lensThat(bool (Skill::*accepts)(const Node&) const, const Node& node) {
    if (!node.isPresent())
        return nullptr;
    for (const Skill* lens : lensesIn<Skill>(node.interpretation()->lenses.get()))
        if ((lens->*accepts)(node))
            return lens;
    return nullptr;
}

/// The node itself or the first of its single values that a lens accepts, with that lens.
std::pair<Node, const LinkLens*> acceptedIn(const Node& node, bool (LinkLens::*accepts)(const Node&) const) {
    if (const LinkLens* lens = lensThat(accepts, node))
        return {node, lens};
    if (!node.isPresent() || !node.hasFields() || !node.messageType())
        return {};
    for (const FieldType& field : node.messageType()->fields()) {
        const Node child = field.isRepeated || field.message ? Node() : node.child(field);
        if (const LinkLens* lens = lensThat(accepts, child))
            return {child, lens};
    }
    return {};
}

Error namesNothing() {
    return {Error::Kind::NotFound, QObject::tr("This is not a name that a model refers to.")};
}

} // namespace

bool canFollow(const Node& node) {
    return acceptedIn(node, &LinkLens::isLink).second != nullptr;
}

Result<Link> follow(const Node& node, const QString& file, Progress& progress) {
    const auto [link, lens] = acceptedIn(node, &LinkLens::isLink);
    return lens ? lens->follow(link, file, progress) : namesNothing();
}

bool canFindReferences(const Node& node) {
    return acceptedIn(node, &LinkLens::canBeReferredTo).second != nullptr;
}

Result<std::vector<Link>> findReferences(const Node& node, Progress& progress) {
    const auto [subject, lens] = acceptedIn(node, &LinkLens::canBeReferredTo);
    return lens ? lens->references(subject, progress) : namesNothing();
}

bool isGraphNode(const Node& node) {
    return lensThat(&GraphNodeLens::isGraphNode, node) != nullptr;
}

Result<Neighbourhood> neighbourhoodOf(const Node& node, Progress& progress) {
    const GraphNodeLens* lens = lensThat(&GraphNodeLens::isGraphNode, node);
    return lens ? lens->neighbourhood(node, progress) : namesNothing();
}

} // namespace pg

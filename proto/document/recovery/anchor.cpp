#include "proto/document/path/path.h"
#include "proto/document/recovery/path_edit.h"
#include "proto/schema/identifying_field.h"

namespace pg {
namespace {

/// Beyond this, digesting an element for each edit inside it would cost too much.
constexpr Offset largestDigested = 4 << 20;

std::string identifierOf(const Node& element) {
    const MessageType* type = element.messageType();
    std::string path;
    Node field = element;
    for (const std::string& name : type ? identifyingField(*type) : std::vector<std::string>{"name"}) {
        field = field.child(name);
        path += (path.empty() ? "" : ".") + name;
    }
    return field && field.isPresent() ? path : std::string();
}

Digest digestOfIdentity(const Node& element, const std::string& identifier) {
    if (identifier.empty())
        return element.size() <= largestDigested ? digestOf(element) : static_cast<Digest>(element.size());
    const Result<Node> field = nodeAt(element, identifier);
    return field ? digestOf(*field) : 0;
}

} // namespace

Anchor Anchor::of(const Node& element) {
    Anchor anchor{element.path(), identifierOf(element)};
    anchor.digest = digestOfIdentity(element, anchor.identifier);
    // The records of a shuffled stream are as many as before.
    if (anchor.identifier.empty() && element.parent().parent())
        anchor.siblings = element.parent().count();
    return anchor;
}

bool Anchor::holdsIn(const Node& root) const {
    const Result<Node> element = nodeAt(root, path);
    return element &&
           (element->parent().count() == siblings || digestOfIdentity(*element, identifier) == digest);
}

} // namespace pg

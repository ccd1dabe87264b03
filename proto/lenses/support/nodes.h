#pragma once

#include "proto/document/edit/edit.h"
#include "proto/document/lens/link.h"

#include <QStringList>

// Small things that lenses do with nodes. All of them take null nodes.
namespace pg {

/// The full name of a node's field, or "".
std::string_view fieldNameOf(const Node& node);

/// The full name of the message that a node is or holds, or "".
std::string_view typeNameOf(const Node& node);

/// The node itself or the nearest one around it that is a message of a type; otherwise null.
Node enclosing(const Node& node, std::string_view typeName);

Node parentOf(const Node& node);

/// A map value's key, or "".
std::string keyOf(const Node& node);

/// A map's value by a string key, which is absent or null when there is none.
Node valueAt(const Node& map, std::string_view key);

/// The elements of a list or a map that count, `most` at most.
std::vector<Node> elementsOf(const Node& list, Count most = std::numeric_limits<Count>::max());

/// The start of a string, or a number, on one line.
QString shortText(const Node& scalar);
QString shortText(std::string_view bytes);

/// The first few elements of a list or keys of a map, between commas.
QString listText(const Node& list);

/// The parts that are not empty, with dots between.
QString dotted(QStringList parts);

/// Such as "1 node" or "4,096+ nodes".
QString counted(Count count, const QString& one, const QString& many);
QString counted(const Node& list, const QString& one, const QString& many);

/// Leads nowhere for an absent node.
Link linkTo(const Node& node, QString label, QString detail = {});

/// Sets a string or bytes value, unless it has that text already.
Status setString(Edit& edit, const Node& scalar, std::string text);

/// Makes a list hold these values, keeping the elements that already do.
Status replaceElements(Edit& edit, const Node& list, std::span<const Value> values);

/// Removes those of a message's fields that are present.
Status removeFields(Edit& edit, const Node& message, std::span<const std::string_view> names);

} // namespace pg

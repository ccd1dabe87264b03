#pragma once

#include "proto/io/progress.h"
#include "proto/schema/schema_pool.h"

#include <span>

namespace pg {

/// A message or an enum, as the reference lists it. Valid while its pool lives.
struct Definition {
    const pb::Descriptor* message = nullptr;
    const pb::EnumDescriptor* enumeration = nullptr;

    /// The type of a field's values, looking through a map; empty for a scalar, and for a type whose import
    /// is missing.
    static Definition ofValuesIn(const pb::FieldDescriptor& field);

    explicit operator bool() const { return message || enumeration; }
    bool operator==(const Definition&) const = default;

    QString fullName() const;
    QString package() const;
    /// The full name without the package.
    QString name() const;
    QString comment() const;
    const pb::FileDescriptor& file() const;
};

/// Every message and enum of a pool's own files, sorted by package and name.
std::vector<Definition> definitionsOf(const SchemaPool& pool);

/// Where the words of a search were found, best first.
enum class Match : std::uint8_t { WholeName, Name, Member, Comment, None };

/// Every word must occur, in any case, in the full name, in the name of a field or value, or in a comment.
Match matchOf(const Definition& definition, const QStringList& words);

/// The definitions that match, best first, and among equals in the order of the pools.
std::vector<Definition> searchDefinitions(std::span<const SchemaPoolPtr> pools, const QStringList& words,
                                          Progress& progress = Progress::unwatched());

/// The fields that hold a definition's values, sorted by name. Versions of one type count as the same type.
std::vector<const pb::FieldDescriptor*> usesOf(const Definition& definition,
                                               std::span<const SchemaPoolPtr> pools);

} // namespace pg

#include "proto/schema/reference/reference.h"

#include "proto/schema/reference/comments.h"

#include <QStringList>

#include <map>

namespace pg {
namespace {

QString nameAsText(std::string_view name) {
    return QString::fromUtf8(name.data(), std::ssize(name));
}

std::string_view fullNameOf(const Definition& definition) {
    return definition.message ? definition.message->full_name() : definition.enumeration->full_name();
}

template <typename Scope>
void appendEnumsOf(const Scope& scope, std::vector<Definition>& definitions) {
    for (int i = 0; i < scope.enum_type_count(); ++i)
        definitions.push_back({nullptr, scope.enum_type(i)});
}

/// Whether `test` passes for one of the fields or values.
template <typename Test>
bool anyMemberOf(const Definition& definition, const Test& test) {
    const int count =
        definition.message ? definition.message->field_count() : definition.enumeration->value_count();
    for (int i = 0; i < count; ++i) {
        if (definition.message ? test(definition.message->field(i)) : test(definition.enumeration->value(i)))
            return true;
    }
    return false;
}

Match matchOfWord(const Definition& definition, const QString& word) {
    const auto holds = [&](const QString& text) { return text.contains(word, Qt::CaseInsensitive); };
    const QString fullName = definition.fullName();
    if (('.' + fullName).endsWith('.' + word, Qt::CaseInsensitive))
        return Match::WholeName;
    if (holds(fullName))
        return Match::Name;
    if (anyMemberOf(definition, [&](const auto* member) { return holds(nameAsText(member->name())); }))
        return Match::Member;
    const bool isInComment = holds(definition.comment()) || anyMemberOf(definition, [&](const auto* member) {
                                 return holds(commentOf(member));
                             });
    return isInComment ? Match::Comment : Match::None;
}

Definition declaredTypeOf(const pb::FieldDescriptor& field) {
    const pb::FieldDescriptor& values = field.is_map() ? *field.message_type()->map_value() : field;
    return {values.message_type(), values.enum_type()};
}

} // namespace

Definition Definition::ofValuesIn(const pb::FieldDescriptor& field) {
    const Definition type = declaredTypeOf(field);
    return type && field.file()->pool()->FindFileContainingSymbol(std::string(fullNameOf(type)))
               ? type
               : Definition();
}

QString Definition::fullName() const {
    return nameAsText(fullNameOf(*this));
}

QString Definition::package() const {
    return nameAsText(file().package());
}

QString Definition::name() const {
    const std::size_t packageSize = file().package().size();
    return nameAsText(fullNameOf(*this).substr(packageSize == 0 ? 0 : packageSize + 1));
}

QString Definition::comment() const {
    return message ? commentOf(message) : commentOf(enumeration);
}

const pb::FileDescriptor& Definition::file() const {
    return message ? *message->file() : *enumeration->file();
}

std::vector<Definition> definitionsOf(const SchemaPool& pool) {
    std::vector<Definition> definitions;
    for (const pb::FileDescriptor* file : pool.files())
        appendEnumsOf(*file, definitions);
    for (const pb::Descriptor* message : pool.messages()) {
        definitions.push_back({message});
        appendEnumsOf(*message, definitions);
    }
    std::ranges::sort(definitions, {}, [](const Definition& definition) {
        return std::pair(std::string_view(definition.file().package()), fullNameOf(definition));
    });
    return definitions;
}

Match matchOf(const Definition& definition, const QStringList& words) {
    Match worst = Match::WholeName;
    for (const QString& word : words) {
        if (worst != Match::None)
            worst = std::max(worst, matchOfWord(definition, word));
    }
    return worst;
}

std::vector<Definition> searchDefinitions(std::span<const SchemaPoolPtr> pools, const QStringList& words,
                                          Progress& progress) {
    std::map<Match, std::vector<Definition>> byMatch;
    for (const SchemaPoolPtr& pool : pools) {
        for (const Definition& definition : definitionsOf(*pool)) {
            if (progress.isCancelled())
                return {};
            byMatch[matchOf(definition, words)].push_back(definition);
        }
    }
    byMatch.erase(Match::None);
    std::vector<Definition> matches;
    for (const auto& [match, definitions] : byMatch)
        matches.insert(matches.end(), definitions.begin(), definitions.end());
    return matches;
}

std::vector<const pb::FieldDescriptor*> usesOf(const Definition& definition,
                                               std::span<const SchemaPoolPtr> pools) {
    std::map<std::string_view, const pb::FieldDescriptor*> byName;
    const auto consider = [&](const pb::FieldDescriptor* field) {
        const Definition type = declaredTypeOf(*field);
        if (!type || fullNameOf(type) != fullNameOf(definition))
            return;
        // Of several versions of a holder, the one that holds this very version is the one to link to.
        const pb::FieldDescriptor*& use = byName[field->full_name()];
        if (!use || type == definition)
            use = field;
    };
    for (const SchemaPoolPtr& pool : pools) {
        for (const pb::Descriptor* message : pool->messages()) {
            for (int i = 0; i < message->field_count(); ++i)
                consider(message->field(i));
        }
        std::ranges::for_each(pool->extensions(), consider);
    }
    std::vector<const pb::FieldDescriptor*> uses;
    uses.reserve(byName.size());
    for (const auto& [name, field] : byName)
        uses.push_back(field);
    return uses;
}

} // namespace pg

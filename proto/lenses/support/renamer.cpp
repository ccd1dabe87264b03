#include "proto/lenses/support/names_lens.h"
#include "proto/lenses/support/nodes.h"

#include <unordered_set>

namespace pg {

/// Carries the renames of one model over to every mention, all at once, so that two names may be swapped.
class NamesLens::Renamer {
public:
    struct Rename {
        Mention from;
        std::string to;
    };

    /// `asked` has the paths of what the caller changes, which is left to the caller.
    Renamer(const NamesLens& lens, const std::unordered_set<std::string>& asked,
            const std::vector<Rename>& renames, const Index& index)
        : m_lens(lens), m_asked(asked), m_renames(renames), m_index(index) {}

    Status apply(Edit& edit) {
        for (const Rename& rename : m_renames)
            if (isRename(rename))
                PG_TRY(plan(rename));
        for (const Rename& rename : m_renames)
            if (rename.from.role == Mention::Role::Definition || isRename(rename))
                PG_TRY(checkIsFree(rename));
        for (const auto& [mention, name] : m_plan) {
            if (m_asked.contains(mention->node.path()) && !mention->isKey)
                continue;
            const std::string text = mention->renamed(name);
            PG_TRY(mention->isKey ? edit.rename(mention->node, Value::ofString(text))
                                  : setString(edit, mention->node, text));
        }
        return {};
    }

private:
    /// The others keep the name where a copy gets one of its own, or an output is pointed at another value.
    bool isRename(const Rename& rename) const {
        if (rename.from.role == Mention::Role::Export) {
            Mention target = rename.from;
            target.name = rename.to;
            return m_index.definitionOf(rename.from) && !m_index.definitionOf(target);
        }
        return std::ranges::none_of(m_index.of(rename.from.name), [&](const Mention& other) {
            return other.role == Mention::Role::Definition &&
                   other.node.fieldPath() == rename.from.node.fieldPath() &&
                   other.scopes == rename.from.scopes && !m_asked.contains(other.node.path());
        });
    }

    static Error refusal(const Rename& rename, const QString& reason) {
        Error error = Error::refused(QObject::tr("“%1” cannot be renamed to “%2”: %3")
                                         .arg(shortText(rename.from.name), shortText(rename.to), reason));
        error.where.path = QString::fromStdString(rename.from.node.path());
        return error;
    }

    Status plan(const Rename& rename) {
        for (const Mention* mention : m_index.sameAs(rename.from)) {
            if (mention->role == Mention::Role::Opaque)
                return refusal(rename,
                               QObject::tr("%1 holds the name in data of an unknown type, which would "
                                           "go on using it. Load that type's schema, or remove it.")
                                   .arg(QString::fromStdString(mention->node.path())));
            if (m_planned.insert(mention).second)
                m_plan.emplace_back(mention, rename.to);
        }
        return {};
    }

    Status checkIsFree(const Rename& rename) {
        const Mention* found = m_index.definitionOf(rename.from);
        const Mention& definition = found ? *found : rename.from;
        if (const Status valid = m_lens.checkName(definition, rename.to); !valid)
            return refusal(rename, valid.error().message);
        const auto sees = [](const Mention& one, const Mention& other) {
            return std::ranges::count(one.scopes, other.scopes.front()) > 0;
        };
        for (const Mention& other : m_index.of(rename.to)) {
            const bool stays = !m_planned.contains(&other) && !m_asked.contains(other.node.path());
            if (other.role == Mention::Role::Definition && stays &&
                (sees(other, definition) || sees(definition, other)))
                return refusal(
                    rename, QObject::tr("%1 has that name.").arg(QString::fromStdString(other.node.path())));
        }
        const auto [taken, isNew] =
            m_taken.try_emplace({definition.scopes.front(), rename.to}, rename.from.name);
        if (!isNew && taken->second != rename.from.name)
            return refusal(rename,
                           QObject::tr("“%1” would get the same name.").arg(shortText(taken->second)));
        return {};
    }

    const NamesLens& m_lens;
    const std::unordered_set<std::string>& m_asked;
    const std::vector<Rename>& m_renames;
    const Index& m_index;
    std::vector<std::pair<const Mention*, std::string>> m_plan;
    std::unordered_set<const Mention*> m_planned;
    std::map<std::pair<std::string, std::string>, std::string> m_taken;
};

Status NamesLens::accompany(Edit& edit, std::span<const AskedChange> changes) const {
    std::map<std::string, std::vector<Renamer::Rename>> byModel;
    std::unordered_set<std::string> renamed;
    for (auto latest = changes.rbegin(); latest != changes.rend(); ++latest) {
        const AskedChange& change = *latest;
        std::optional<Mention> from =
            change.kind == AskedChange::Kind::Set ? mentionAt(change.node) : std::nullopt;
        const bool isNamed =
            from && (from->role == Mention::Role::Definition || from->role == Mention::Role::Export);
        if (isNamed && renamed.insert(change.node.path()).second && from->name != change.value.bytes)
            byModel[modelOf(change.node).path()].push_back({std::move(*from), change.value.bytes});
    }
    std::unordered_set<std::string> asked;
    for (auto change = changes.begin(); !byModel.empty() && change != changes.end(); ++change)
        if (change->kind == AskedChange::Kind::Set || change->kind == AskedChange::Kind::Remove)
            asked.insert(change->node.path());

    for (const auto& [path, renames] : byModel) {
        NameSet names;
        for (const Renamer::Rename& rename : renames)
            names.insert({rename.from.name, rename.to});
        names.erase(std::string());
        const Result<Index> index = indexOf(modelOf(renames.front().from.node), names, Progress::unwatched());
        PG_TRY(index);
        PG_TRY(Renamer(*this, asked, renames, *index).apply(edit));
    }
    return {};
}

} // namespace pg

#include "proto/document/node/node_data.h"
#include "proto/lenses/support/names_lens.h"
#include "proto/lenses/support/nodes.h"

#include <deque>
#include <set>

namespace pg {

/// Remembers values of one snapshot without their nodes, which cost a hundred times as much.
class PlaceSet {
public:
    void add(const Node& value) {
        if (isInSnapshot(value))
            m_offsets.push_back(value.valueRange().begin);
        else
            m_paths.insert(value.path());
    }

    /// Call this between the last add() and the first contains().
    void seal() { std::ranges::sort(m_offsets); }

    bool contains(const Node& value) const {
        return isInSnapshot(value) ? std::ranges::binary_search(m_offsets, value.valueRange().begin)
                                   : m_paths.contains(value.path());
    }

private:
    static bool isInSnapshot(const Node& value) {
        return value.data().item.value.rope == &value.snapshot().bytes();
    }

    std::vector<Offset> m_offsets;
    std::set<std::string> m_paths;
};

struct Rename {
    Mention from; ///< Detached.
    std::string to;
};

namespace {

Error refusal(const Rename& rename, const QString& reason) {
    Error error = Error::refused(QObject::tr("“%1” cannot be renamed to “%2”: %3")
                                     .arg(shortText(rename.from.name), shortText(rename.to), reason));
    error.where.path = QString::fromStdString(rename.from.path());
    return error;
}

} // namespace

void Mention::detach() {
    detached = std::make_shared<const Detached>(Detached{node.path(), node.fieldPath()});
    node = {};
    std::string().swap(text);
}

/// Carries the renames of one model over to every mention, all at once, so that two names may be swapped.
/// What the caller has changed is left to the caller: of that, the index has only the definitions, detached.
class NamesLens::Renamer {
public:
    Renamer(const NamesLens& lens, const std::deque<Rename>& renames, const Index& index)
        : m_lens(lens), m_renames(renames), m_index(index) {}

    Status apply(Edit& edit) {
        for (const Rename& rename : m_renames)
            if (isRename(rename))
                PG_TRY(plan(rename));
        for (const Rename& rename : m_renames)
            if (rename.from.role == Mention::Role::Definition || isRename(rename))
                PG_TRY(checkIsFree(rename));
        for (const auto& [mention, rename] : m_plan) {
            const std::string text = mention->renamed(rename->to);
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
        const auto keepsName = [&](const Index::Sighting& sighting) {
            const Mention& other = *sighting.mention;
            return sighting.isDefinition() && !other.detached &&
                   other.node.fieldPath() == rename.from.detached->fieldPath &&
                   other.scopes == rename.from.scopes;
        };
        return std::ranges::none_of(m_index.of(rename.from.name, rename.from.scopes.front()), keepsName);
    }

    Status plan(const Rename& rename) {
        for (const Mention* mention : m_index.sameAs(rename.from)) {
            if (mention->role == Mention::Role::Opaque)
                return refusal(rename,
                               QObject::tr("%1 holds the name in data of an unknown type, which would "
                                           "go on using it. Load that type's schema, or remove it.")
                                   .arg(QString::fromStdString(mention->path())));
            if (!mention->detached && m_planned.insert(mention).second)
                m_plan.emplace_back(mention, &rename);
        }
        return {};
    }

    /// A definition that keeps a name, and that sees another or is seen by it; null when there is none.
    const Mention* holderOf(const std::string& name, const Mention& definition) const {
        for (const std::string& scope : definition.scopes) {
            for (const Index::Sighting& sighting : m_index.of(name, scope)) {
                const Mention* other = sighting.mention;
                const bool stays = !other->detached && !m_planned.contains(other);
                if (other->role == Mention::Role::Definition && stays &&
                    (sighting.isDefinition() || scope == definition.scopes.front()))
                    return other;
            }
        }
        return nullptr;
    }

    Status checkIsFree(const Rename& rename) {
        const Mention* found = m_index.definitionOf(rename.from);
        const Mention& definition = found ? *found : rename.from;
        if (const Status valid = m_lens.checkName(definition, rename.to); !valid)
            return refusal(rename, valid.error().message);
        if (const Mention* holder = holderOf(rename.to, definition))
            return refusal(rename,
                           QObject::tr("%1 has that name.").arg(QString::fromStdString(holder->path())));
        const auto [taken, isNew] = m_taken[definition.scopes.front()].try_emplace(rename.to, &rename);
        if (const std::string& rival = taken->second->from.name; rival != rename.from.name)
            return refusal(rename, QObject::tr("“%1” would get the same name.").arg(shortText(rival)));
        return {};
    }

    const NamesLens& m_lens;
    const std::deque<Rename>& m_renames;
    const Index& m_index;
    std::vector<std::pair<const Mention*, const Rename*>> m_plan;
    std::unordered_set<const Mention*> m_planned;
    std::map<std::string, std::unordered_map<std::string_view, const Rename*>>
        m_taken; ///< By scope and new name.
};

/// Keeps no node but each model's, since a replacement may rename a million things at once.
class NamesLens::RenameWatch final : public Companion {
public:
    explicit RenameWatch(const NamesLens& lens) : m_lens(lens) {}

    void hear(const AskedChange& change) override {
        if (change.kind == AskedChange::Kind::Set || change.kind == AskedChange::Kind::Remove)
            m_asked.add(change.node);
        std::optional<Mention> from =
            change.kind == AskedChange::Kind::Set ? m_lens.mentionAt(change.node) : std::nullopt;
        if (!from || (from->role != Mention::Role::Definition && from->role != Mention::Role::Export))
            return;
        const Node root = m_lens.modelOf(change.node);
        from->detach();
        m_models.try_emplace(root.path(), Model{root})
            .first->second.renames.push_front({*std::move(from), change.value.bytes});
    }

    Status accompany(Edit& edit) override {
        m_asked.seal();
        for (auto& [path, model] : m_models) {
            dropNeedless(model.renames);
            const Result<Index> index = indexFor(model);
            PG_TRY(index);
            PG_TRY(Renamer(m_lens, model.renames, *index).apply(edit));
        }
        return {};
    }

private:
    struct Model {
        Node root;
        std::deque<Rename> renames; ///< The latest first.
    };

    /// Those that a later one supersedes, and those that leave the name as it is.
    static void dropNeedless(std::deque<Rename>& renames) {
        std::unordered_set<std::string> seen;
        std::erase_if(renames, [&](const Rename& rename) {
            return !seen.insert(rename.from.path()).second || rename.from.name == rename.to;
        });
    }

    Result<Index> indexFor(const Model& model) const {
        NameSet names;
        for (const Rename& rename : model.renames)
            names.insert({rename.from.name, rename.to});
        names.erase(std::string());
        const auto admit = [&](Mention& mention) {
            if (mention.isKey || !m_asked.contains(mention.node))
                return true;
            if (mention.role == Mention::Role::Definition)
                mention.detach();
            return mention.detached != nullptr;
        };
        return m_lens.indexOf(model.root, names, Progress::unwatched(), admit);
    }

    const NamesLens& m_lens;
    PlaceSet m_asked;
    std::map<std::string, Model> m_models;
};

std::unique_ptr<Companion> NamesLens::newCompanion() const {
    return std::make_unique<RenameWatch>(*this);
}

} // namespace pg

#include "proto/schema/loading/linker.h"

#include "proto/schema/builtin.h"
#include "proto/schema/loading/text_errors.h"

#include <google/protobuf/compiler/parser.h>

#include <array>
#include <deque>

namespace pg {
namespace {

constexpr int longestImportChain = 200;

/// Besides the first pool, this many of the latest are tried, so that the cost stays linear when every file
/// clashes.
constexpr std::size_t recentPoolsTried = 3;

class BuildErrors final : public pb::DescriptorPool::ErrorCollector {
public:
    BuildErrors(const SchemaFile& file, std::vector<Error>& errors) : m_file(file), m_errors(errors) {}

    void PG_RECORD_ERROR(CollectedText /*fileName*/, CollectedText element, const pb::Message* part,
                         ErrorLocation aspect, CollectedText message) override {
        Location where{.file = m_file.path, .path = QString::fromStdString(std::string(element))};
        int line = -1;
        int column = 0;
        if (m_file.positions && m_file.positions->Find(part, aspect, &line, &column))
            where = m_file.locationAt(line, column);
        if (m_errors.size() < mostErrorsPerFile)
            m_errors.push_back({Error::Kind::Invalid, QString::fromStdString(std::string(message)), where});
    }

private:
    const SchemaFile& m_file;
    std::vector<Error>& m_errors;
};

struct LinkedFile {
    enum class State : std::uint8_t { Waiting, Linking, Whole, Partial, Broken };

    const SchemaFile* file = nullptr;
    State state = State::Waiting;
    std::vector<const LinkedFile*> imports;
};

class GrowingPool {
public:
    /// Only a lenient pool makes stand-ins for missing types; it would hide misspelt ones in whole files.
    explicit GrowingPool(bool isLenient) {
        if (isLenient)
            m_descriptors->AllowUnknownDependencies();
    }

    bool add(const LinkedFile& linked, std::vector<Error>& errors) {
        const pb::FileDescriptor* built = build(linked, errors);
        if (built && !linked.file->isOnlyImported && std::ranges::find(m_own, built) == m_own.end())
            m_own.push_back(built);
        return built != nullptr;
    }

    /// Null when it holds nothing but imports.
    SchemaPoolPtr finish(const QString& origin) const {
        return m_own.empty() ? nullptr : std::make_shared<const SchemaPool>(origin, m_descriptors, m_own);
    }

private:
    const pb::FileDescriptor* build(const LinkedFile& linked, std::vector<Error>& errors) {
        if (const auto found = m_built.find(&linked); found != m_built.end())
            return found->second;
        if (!std::ranges::all_of(linked.imports,
                                 [&](const LinkedFile* other) { return build(*other, errors); }))
            return nullptr;
        BuildErrors collector(*linked.file, errors);
        const pb::FileDescriptor* built =
            m_descriptors->BuildFileCollectingErrors(linked.file->proto, &collector);
        if (built)
            m_built.emplace(&linked, built);
        return built;
    }

    std::shared_ptr<pb::DescriptorPool> m_descriptors = std::make_shared<pb::DescriptorPool>();
    std::unordered_map<const LinkedFile*, const pb::FileDescriptor*> m_built;
    std::vector<const pb::FileDescriptor*> m_own;
};

class Linker {
public:
    Linker(const SchemaFiles& files, std::vector<Error>& problems) : m_problems(problems) {
        for (const std::unique_ptr<SchemaFile>& file : files) {
            m_files.push_back({file.get(), file->isBroken ? State::Broken : State::Waiting});
            m_byName[file->proto.name()].push_back(&m_files.back());
        }
    }

    std::vector<SchemaPoolPtr> linkAll(const QString& origin, Progress& progress) {
        for (LinkedFile& linked : m_files) {
            if (!linked.file->isOnlyImported && !progress.isCancelled())
                link(linked, 0);
        }
        std::vector<SchemaPoolPtr> pools;
        for (const GrowingPool& growing : m_pools) {
            if (SchemaPoolPtr pool = growing.finish(origin))
                pools.push_back(std::move(pool));
        }
        return pools;
    }

private:
    using State = LinkedFile::State;

    static bool isUsable(const LinkedFile& linked) {
        return linked.state == State::Whole || linked.state == State::Partial;
    }

    void link(LinkedFile& linked, int depth) {
        if (linked.state != State::Waiting)
            return;
        linked.state = State::Linking;
        bool isPartial = false;
        for (const std::string& name : importsOf(linked.file->proto)) {
            const LinkedFile* imported = linkImport(name, *linked.file, depth);
            if (imported)
                linked.imports.push_back(imported);
            isPartial = isPartial || !imported || imported->state == State::Partial;
        }
        if (place(linked, isPartial, m_problems)) {
            linked.state = isPartial ? State::Partial : State::Whole;
            return;
        }
        // A descriptor was valid once, so what it lacks is a piece of its surroundings, not a typing error.
        const bool mayLackTypes = !isPartial && linked.file->rank != SchemaFile::Rank::Source;
        std::vector<Error> repeated;
        linked.state = mayLackTypes && place(linked, true, repeated) ? State::Partial : State::Broken;
    }

    const LinkedFile* linkImport(const std::string& name, const SchemaFile& importer, int depth) {
        QString why =
            QObject::tr("The import \"%1\" was not found, so the types from it stay unknown. Load the folder "
                        "that holds both files, or add an import folder.");
        for (LinkedFile* candidate : candidatesFor(name, importer)) {
            if (depth < longestImportChain)
                link(*candidate, depth + 1);
            if (isUsable(*candidate))
                return candidate;
            why =
                candidate->state == State::Broken
                    ? QObject::tr("The import \"%1\" has errors, so the types from it stay unknown.")
                    : QObject::tr("The import \"%1\" leads in a circle, or through too many other imports.");
        }
        if (const LinkedFile* builtin = copyOfBuiltin(name, depth))
            return builtin;
        m_problems.push_back(
            {Error::Kind::NotFound, why.arg(QString::fromStdString(name)), locationOfImport(name, importer)});
        return nullptr;
    }

    /// The best copies first, and among equals the one that lies nearest to the importer.
    std::vector<LinkedFile*> candidatesFor(const std::string& name, const SchemaFile& importer) {
        std::vector<LinkedFile*> candidates = m_byName[name];
        std::ranges::stable_sort(candidates, {}, [&](const LinkedFile* linked) {
            return std::pair(linked->file->rank, -sharedPrefixLength(linked->file->path, importer.path));
        });
        return candidates;
    }

    static Location locationOfImport(const std::string& name, const SchemaFile& importer) {
        int line = -1;
        int column = 0;
        if (importer.positions && importer.positions->FindImport(&importer.proto, name, &line, &column))
            return importer.locationAt(line, column);
        return {.file = importer.path, .path = QString::fromStdString(importer.proto.name())};
    }

    /// A copy, since a pool laid over the built-in one could not define the same names again. Its own imports
    /// are the source's where it has them.
    const LinkedFile* copyOfBuiltin(const std::string& name, int depth) {
        const pb::FileDescriptor* builtin = builtinSchemas()->descriptors().FindFileByName(name);
        if (!builtin)
            return nullptr;
        auto& [file, linked] = m_builtins[builtin];
        if (!linked.file) {
            builtin->CopyTo(&file.proto);
            file.rank = SchemaFile::Rank::DescriptorSet;
            file.isOnlyImported = true;
            linked.file = &file;
            link(linked, depth + 1);
        }
        return isUsable(linked) ? &linked : nullptr;
    }

    /// Failing in a pool may be a clash with another file; failing in a fresh one is the file's own fault.
    bool place(const LinkedFile& linked, bool isLenient, std::vector<Error>& problems) {
        std::vector<GrowingPool*>& pools = m_poolsByLeniency[isLenient ? 1 : 0];
        std::vector<Error> errors;
        if (std::ranges::any_of(pools, [&](GrowingPool* pool) { return pool->add(linked, errors); }))
            return true;
        errors.clear();
        GrowingPool fresh(isLenient);
        if (!fresh.add(linked, errors)) {
            std::ranges::move(errors, std::back_inserter(problems));
            return false;
        }
        pools.push_back(&m_pools.emplace_back(std::move(fresh)));
        if (pools.size() > 1 + recentPoolsTried)
            pools.erase(pools.begin() + 1);
        return true;
    }

    std::vector<Error>& m_problems;
    std::deque<LinkedFile> m_files;
    std::unordered_map<std::string, std::vector<LinkedFile*>> m_byName;
    std::map<const pb::FileDescriptor*, std::pair<SchemaFile, LinkedFile>> m_builtins;
    std::deque<GrowingPool> m_pools;
    std::array<std::vector<GrowingPool*>, 2> m_poolsByLeniency;
};

} // namespace

std::vector<SchemaPoolPtr> linkPools(const SchemaFiles& files, const QString& origin,
                                     std::vector<Error>& problems, Progress& progress) {
    return Linker(files, problems).linkAll(origin, progress);
}

} // namespace pg

#pragma once

#include "proto/document/scan/level.h"
#include "proto/io/parallel.h"

namespace pg {

/// Walks everything in a body without making nodes, and shares wide levels between the cores. `Self` has:
///  - `void visit(const Item&, const Level&)`, which calls walkInto() for the messages that it wants to
///  enter;
///  - `Self fork() const`, an empty walker for one batch of a wide level;
///  - `void join(Self&&)`, which takes the batches' results in order.
/// It may also hide visitLevel(), to act around a level or to take its items in another order.
template <typename Self>
class Walker {
public:
    void walk(const Body& body) {
        if (m_openLevels == m_levels.size())
            m_levels.push_back(std::make_unique<Frame>());
        Level& level = m_levels[m_openLevels++]->level;
        level.scan(body);
        self().visitLevel(level);
        --m_openLevels;
    }

    bool isStopped() const { return m_isStopped || m_progress->isCancelled(); }

protected:
    Walker(int depth, Progress& progress) : m_depth(depth), m_progress(&progress) {}

    int depth() const { return m_depth; }
    Progress& progress() const { return *m_progress; }
    bool isFork() const { return m_isFork; }
    void stop() { m_isStopped = true; }

    /// False when the message lies too deep to enter.
    bool walkInto(const Item& item, const Level& level, const MessageType* type) {
        if (m_openLevels == m_levels.size())
            m_levels.push_back(std::make_unique<Frame>());
        return walkInto(level.bodyOf(item, type, m_levels[m_openLevels]->parts));
    }

    bool walkInto(const Body& body) {
        if (m_depth >= maxDepth)
            return false;
        ++m_depth;
        walk(body);
        --m_depth;
        return true;
    }

    void visitLevel(const Level& level) {
        if (level.isWide()) [[unlikely]]
            return visitInParallel(level);
        for (const Item& item : level.keptItems())
            self().visit(item, level);
    }

    /// On this core alone.
    void visitInTurn(const Level& level) { level.forEachItem(visitorOf(level)); }

private:
    struct Frame {
        Level level;
        std::vector<Span> parts;
    };

    Self& self() { return static_cast<Self&>(*this); }

    Level::Visit visitorOf(const Level& level) {
        return [this, &level](const Item& item) {
            self().visit(item, level);
            return !isStopped();
        };
    }

    /// A huge batch is mostly one message that is wide further in: it is walked in place, which leaves the
    /// cores to that level and keeps its output out of memory.
    void visitInParallel(const Level& level) {
        const auto isHuge = [](const Level::Batch& batch) { return batch.bytes >= 16 << 20; };
        const std::vector<Level::Batch> batches = level.batches();
        for (auto next = batches.begin(); next != batches.end() && !isStopped();) {
            const auto huge = std::find_if(next, batches.end(), isHuge);
            visitInForks(level, {next, huge});
            next = huge;
            if (next != batches.end())
                level.forEachInBatch(*next++, visitorOf(level));
        }
    }

    void visitInForks(const Level& level, std::span<const Level::Batch> batches) {
        const Self pristine = self().fork();
        mapInOrder(
            std::ssize(batches),
            [&](Count index) {
                auto walker = std::make_unique<Self>(pristine.fork());
                walker->m_isFork = true;
                level.forEachInBatch(batches[index], walker->visitorOf(level));
                m_progress->advance(m_isFork ? 0 : batches[index].bytes);
                return walker;
            },
            [&](std::unique_ptr<Self> walker) {
                self().join(std::move(*walker));
                return !isStopped();
            });
    }

    int m_depth;
    Progress* m_progress;
    std::vector<std::unique_ptr<Frame>> m_levels;
    std::size_t m_openLevels = 0;
    bool m_isFork = false;
    bool m_isStopped = false;
};

/// The type of an Any's payload, from the level of the Any; null when it is not known.
const MessageType* payloadTypeOf(const Level& any);

} // namespace pg

#include "ui/tree/row_matching.h"

#include <deque>
#include <map>

namespace pg {
namespace {

/// Empty for a list's element, which has nothing but its content.
std::string identityOf(const Row& row) {
    if (row.isRange())
        return 'r' + std::to_string(row.from) + '/' + std::to_string(row.stride);
    const Node& node = row.node;
    const char standing = node.kind() == Node::Kind::Damage ? 'd' : node.isOverridden() ? 'o' : 'f';
    if (const std::optional<Value> key = node.key())
        return standing + ('k' + std::to_string(key->bits) + '/' + key->bytes);
    return node.isElement() ? std::string() : standing + node.name();
}

class RowMatcher {
public:
    RowMatcher(const TreeRows& old, const TreeRows& fresh)
        : m_old(old), m_fresh(fresh), m_targets(old.size(), -1), m_isTaken(fresh.size()) {}

    void matchIdentities() {
        std::map<std::string, std::deque<std::size_t>> positions;
        for (std::size_t j = 0; j < m_fresh.size(); ++j) {
            if (std::string identity = identityOf(*m_fresh[j]); !identity.empty())
                positions[std::move(identity)].push_back(j);
        }
        for (std::size_t i = 0; i < m_old.size() && !positions.empty(); ++i) {
            const auto found = positions.find(identityOf(*m_old[i]));
            if (found != positions.end() && !found->second.empty()) {
                link(i, found->second.front());
                found->second.pop_front();
            }
        }
    }

    /// The common ends come first, so that equal elements in between do not trade places.
    void matchBytes() {
        const std::size_t shorter = std::min(m_old.size(), m_fresh.size());
        std::size_t head = 0;
        while (head < shorter && linkIfSame(head, head))
            ++head;
        std::size_t tail = 1;
        while (head + tail <= shorter && linkIfSame(m_old.size() - tail, m_fresh.size() - tail))
            ++tail;
        matchMiddle(head);
    }

    /// What is left was changed in place, or is a renamed key.
    void matchPositions(bool onlyIfAsMany) {
        if (onlyIfAsMany && m_old.size() != m_fresh.size())
            return;
        for (std::size_t i = 0; i < std::min(m_old.size(), m_fresh.size()); ++i) {
            if (areFreeElements(i, i))
                link(i, i);
        }
    }

    std::vector<int> take() { return std::move(m_targets); }

private:
    void matchMiddle(std::size_t expected) {
        // A bulk edit may leave nothing to find, so the search has a budget.
        auto budget = static_cast<Count>(8 * m_fresh.size());
        for (std::size_t i = expected; i < m_old.size(); ++i) {
            for (std::size_t step = 0; m_targets[i] < 0 && step < m_fresh.size() && budget-- > 0; ++step) {
                const std::size_t j = (expected + step) % m_fresh.size();
                if (linkIfSame(i, j))
                    expected = j + 1;
            }
        }
    }

    bool areFreeElements(std::size_t i, std::size_t j) const {
        const auto isElement = [](const Row& row) { return !row.isRange() && row.node.isElement(); };
        return m_targets[i] < 0 && !m_isTaken[j] && isElement(*m_old[i]) && isElement(*m_fresh[j]);
    }

    bool linkIfSame(std::size_t i, std::size_t j) {
        if (!areFreeElements(i, j) || m_old[i]->node.key() || !m_old[i]->node.hasSameBytes(m_fresh[j]->node))
            return false;
        link(i, j);
        return true;
    }

    void link(std::size_t i, std::size_t j) {
        m_targets[i] = static_cast<int>(j);
        m_isTaken[j] = true;
    }

    const TreeRows& m_old;
    const TreeRows& m_fresh;
    std::vector<int> m_targets;
    std::vector<bool> m_isTaken;
};

} // namespace

std::vector<int> matchRows(const TreeRows& old, const TreeRows& fresh, bool byBytes) {
    RowMatcher matcher(old, fresh);
    matcher.matchIdentities();
    if (byBytes)
        matcher.matchBytes();
    matcher.matchPositions(byBytes);
    return matcher.take();
}

} // namespace pg

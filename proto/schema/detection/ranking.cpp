#include "proto/schema/detection/ranking.h"

#include "proto/schema/detection/fit.h"
#include "proto/schema/detection/hints.h"

#include <cmath>
#include <unordered_set>

namespace pg {
namespace {

// In bits, as a Fit is. A type is chosen when its evidence pays for picking it out of its kind.
constexpr double fileTypeCost = 9;
constexpr double builtinPartCost = 17;
constexpr double headerFavour = 16;
constexpr double clearLead = 2;
constexpr std::size_t mostCandidates = 20;

struct Contender {
    const pb::Descriptor* type = nullptr;
    Fit fit;
    double odds = 0; ///< Against a type that we do not know.
    bool isUsers = false;
    bool isInHeader = false;

    bool isConvincing() const {
        const bool isPlausible = isUsers || odds > 4 * fileTypeCost;
        return odds > 0 && fit.purity() >= (isInHeader ? 0.5 : isPlausible ? 0.7 : 0.8);
    }
};

/// A type that other types hold is less often a whole file.
std::unordered_set<const pb::Descriptor*> partsIn(const SchemaPool& pool) {
    std::unordered_set<const pb::Descriptor*> parts;
    for (const pb::Descriptor* type : pool.messages()) {
        for (int i = 0; i < type->field_count(); ++i) {
            if (const pb::Descriptor* part = type->field(i)->message_type(); part && part != type)
                parts.insert(part);
        }
    }
    return parts;
}

class Contest {
public:
    Contest(const Outline& outline, const TypeHints& hints, const SchemaSet& schemas)
        : m_outline(outline), m_hints(hints) {
        for (const SchemaPoolPtr& pool : schemas.pools())
            m_userTypeCount += pool->origin().isEmpty() ? 0 : static_cast<double>(pool->messages().size());
        for (const SchemaPoolPtr& pool : schemas.pools())
            enter(*pool);
        std::ranges::stable_sort(m_contenders, std::greater(), &Contender::odds);
        preferTheUsers();
    }

    Ranking ranking() const {
        Ranking ranking;
        double ceiling = 1;
        for (const Contender& contender :
             std::span(m_contenders).first(std::min(mostCandidates, m_contenders.size()))) {
            const double likelihood = 1 / (1 + std::exp2(-contender.odds / 3));
            ceiling = std::min(ceiling, likelihood * contender.fit.purity());
            ranking.candidates.push_back({contender.type, ceiling});
        }
        if (!m_contenders.empty() && m_contenders.front().isConvincing() && hasClearLead())
            ranking.choice = m_contenders.front().type;
        return ranking;
    }

private:
    void enter(const SchemaPool& pool) {
        const bool isUsers = !pool.origin().isEmpty();
        const auto parts = isUsers ? partsIn(pool) : std::unordered_set<const pb::Descriptor*>();
        for (const pb::Descriptor* type : pool.messages()) {
            if (!m_names.insert(type->full_name()).second)
                continue;
            Contender contender{type, fitOf(*type, m_outline), 0, isUsers,
                                m_hints.headerNames(type->full_name())};
            if (contender.isInHeader)
                contender.fit.evidence += 2; // So that a file with a header and no fields has its type.
            if (contender.fit.purity() < 0.3)
                continue;
            contender.odds = contender.fit.net() + priorOf(contender, parts.contains(type));
            m_contenders.push_back(contender);
        }
    }

    double priorOf(const Contender& contender, bool isPart) const {
        const std::optional<double> favour = m_hints.favour(contender.type->full_name());
        double prior = favour ? *favour - fileTypeCost : -builtinPartCost;
        if (contender.isUsers)
            prior =
                std::max(prior, favour.value_or(0) - std::log2(m_userTypeCount) - (isPart ? clearLead : 0));
        if (!m_hints.headerName.empty())
            prior += contender.isInHeader ? headerFavour : -headerFavour;
        // Of two types that explain everything, the one with fewer fields left over is the likelier.
        const int unused = contender.type->field_count() - static_cast<int>(m_outline.root().members.size());
        return prior - 0.25 * std::log2(1 + std::max(0, unused));
    }

    void preferTheUsers() {
        const auto users = std::ranges::find_if(m_contenders, &Contender::isUsers);
        if (users != m_contenders.end() && users->isConvincing() && !m_contenders.front().isInHeader &&
            users->fit.net() > m_contenders.front().fit.net() - clearLead)
            std::rotate(m_contenders.begin(), users, std::next(users));
    }

    bool hasClearLead() const {
        const Contender& first = m_contenders.front();
        return std::ranges::none_of(std::span(m_contenders).subspan(1), [&](const Contender& rival) {
            return (rival.isUsers || !first.isUsers) && rival.odds > first.odds - clearLead;
        });
    }

    const Outline& m_outline;
    const TypeHints& m_hints;
    double m_userTypeCount = 0;
    std::unordered_set<std::string_view> m_names;
    std::vector<Contender> m_contenders;
};

} // namespace

Ranking rankTypes(const Outline& outline, const TypeHints& hints, const SchemaSet& schemas) {
    return Contest(outline, hints, schemas).ranking();
}

} // namespace pg

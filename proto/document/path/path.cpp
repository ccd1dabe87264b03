#include "proto/document/path/path.h"

#include "proto/document/node/node_data.h"
#include "proto/document/path/comparison.h"
#include "proto/document/path/reach.h"
#include "proto/document/path/test_sieve.h"
#include "proto/document/summary.h"
#include "proto/io/parallel.h"
#include "proto/schema/literal.h"

#include <QScopedValueRollback>
#include <QStringList>

#include <numeric>

namespace pg {
namespace {

using Steps = std::span<const PathStep>;
using Emit = std::function<bool(const Node&)>;

Error noSuchField(const Node& node, const std::string& name) {
    const QString wanted = QString::fromStdString(name);
    QString message = QObject::tr("This is a %1, which has no fields, so no %2.")
                          .arg(QString::fromStdString(node.typeName()), wanted);
    if (const MessageType* type = node.messageType()) {
        QStringList names;
        for (const FieldType& field : type->fields())
            names << QString::fromStdString(field.name);
        message = QObject::tr("%1 has no field %2. Its fields are: %3.")
                      .arg(QString::fromStdString(type->fullName()), wanted, names.join(", "));
        if (type->isMapEntry())
            message = QObject::tr("Write a map's key in quotes, as in [\"%1\"], or test its key or value.")
                          .arg(wanted);
    }
    return {Error::Kind::NotFound, message, {.path = QString::fromStdString(node.path())}};
}

/// The indexes of the elements that have to be looked at.
Range indexesWithin(const Node& list, const MatchStretch& stretch) {
    const Count count = list.count();
    if (stretch.isEverything() || list.size() < stretch.largeList)
        return {0, count};
    const auto countWhile = [&](const auto& holds) {
        Range left{0, count};
        while (!left.empty()) {
            const Count middle = std::midpoint(left.begin, left.end - 1);
            left = holds(list.at(middle).range()) ? Range{middle + 1, left.end} : Range{left.begin, middle};
        }
        return left.begin;
    };
    return {countWhile([&](Range element) { return element.end < stretch.range.begin; }),
            countWhile([&](Range element) { return element.begin < stretch.range.end; })};
}

/// Follows steps. Each function returns false to stop, whether for an error or because the caller has enough.
class Matcher {
public:
    Matcher(const MatchOptions& options, Progress& progress) : m_options(options), m_progress(&progress) {}

    const std::optional<Error>& error() const { return m_error; }

    bool follow(const Node& node, Steps steps, const Emit& emit) {
        if (!node || (!node.isPresent() && !m_options.includeAbsent))
            return true;
        const bool isList = node.hasElements() && node.kind() != Node::Kind::Scalar;
        if (steps.empty() && !(isList && isExpanded(node)))
            return emit(node);
        if (steps.empty() || (isList && steps.front().kind == PathStep::Kind::Field))
            return followUnindexed(node, steps, emit);
        switch (steps.front().kind) {
        case PathStep::Kind::Field: return followField(node, steps, emit);
        case PathStep::Kind::Descendant: return followDescendants(node, steps, emit);
        default: return followSelector(node, steps, emit);
        }
    }

    bool passesAsRow(const Node& row, const PathTest& test) {
        return row.kind() != Node::Kind::Damage && passes(row.entry() ? row.entry() : row, test);
    }

    bool passes(const Node& node, const PathTest& test) {
        const auto operandPasses = [&](const PathTest& operand) { return passes(node, operand); };
        if (test.kind == PathTest::Kind::Or)
            return std::ranges::any_of(test.operands, operandPasses);
        if (test.kind == PathTest::Kind::And)
            return std::ranges::all_of(test.operands, operandPasses);
        const QScopedValueRollback options(m_options,
                                           {.includeAbsent = test.kind != PathTest::Kind::Present});
        const QScopedValueRollback lenience(m_isLenient, m_isLenient || test.isLenient);
        const QScopedValueRollback testing(m_isTesting, true);
        const bool anyPasses = !follow(node, test.path, [&](const Node& found) {
            return test.kind != PathTest::Kind::Present && !compare(found, test);
        });
        return anyPasses != (test.kind == PathTest::Kind::NotEqual);
    }

private:
    bool isExpanded(const Node& list) const {
        const bool holdsLiterals =
            list.kind() == Node::Kind::List && list.field() && !isStringOrBytes(list.field()->type);
        return m_options.expandLists && !(m_options.keepsListsOfLiterals && holdsLiterals);
    }

    bool fail(Error error) {
        if (m_isLenient && error.kind != Error::Kind::Cancelled)
            return true;
        if (!m_error)
            m_error = std::move(error);
        return false;
    }

    bool passesOnce(const Node& element, const std::shared_ptr<const PathTest>& test) {
        MatchStretch::Outcomes* outcomes = m_options.within.outcomes;
        if (!outcomes || element.size() < m_options.within.largeList)
            return passes(element, *test);
        const std::scoped_lock lock(outcomes->mutex);
        const auto [outcome, isNew] = outcomes->byTestAndPath.try_emplace({test, element.path()});
        if (isNew)
            outcome->second = passes(element, *test);
        return outcome->second;
    }

    bool compare(const Node& node, const PathTest& test) {
        if (!node.isPresent() &&
            (!node.field() || node.field()->hasPresence || node.isElement() || !node.parent().isPresent()))
            return false;
        if (node.kind() == Node::Kind::Scalar) {
            const Result<bool> outcome = satisfies(node, test);
            return outcome ? *outcome : !fail(outcome.error());
        }
        // A wrapper compares as what it wraps, whose type may differ from one to the next.
        const QScopedValueRollback lenience(m_isLenient, true);
        Node inner = activeMember(node);
        if (!inner)
            inner = wrappedList(node);
        return !follow(inner, {}, [&](const Node& value) { return !compare(value, test); });
    }

    /// Calls `visit(matcher, element, emit)` for the elements that count, sharing a long list between the
    /// cores. It may skip those that fail `test`.
    template <typename Visit>
    bool forEachElement(const Node& list, const Emit& emit, const Visit& visit,
                        const PathTest* test = nullptr) {
        // A match keeps its ancestors' levels alive, and several batches wait at a time.
        const Count batch = list.field() && !list.field()->message ? 4096 : 128;
        const auto visitSome = [&](Matcher& matcher, const Emit& take, Count from, Count to) {
            if (m_progress->isCancelled())
                return matcher.fail(Error::cancelled());
            std::optional<TestSieve> sieve;
            if (test)
                sieve.emplace(*test, list);
            return forEachWanted(
                list.shared(), {from, to}, [&](const Item& item) { return !sieve || sieve->mayPass(item); },
                [&](const Node& element) {
                    return element.isOverridden() || (visit(matcher, element, take) && !matcher.m_error);
                });
        };
        const Range indexes = indexesWithin(list, m_options.within);
        const Count count = indexes.size();
        if (constexpr Count shortList = 4096; list.count() <= shortList || m_isTesting)
            return visitSome(*this, emit, indexes.begin, indexes.end);

        Matcher pristine = *this;
        const BatchVisit<Node>* visitBatch = std::exchange(pristine.m_options.visitBatch, nullptr);
        const auto matchSome = [&](Count index) {
            Matcher matcher = pristine;
            std::vector<Node> found;
            const auto keep = [&](const Node& match) {
                found.push_back(match);
                return true;
            };
            const Count from = indexes.begin + index * batch;
            const Range some{from, std::min(from + batch, indexes.end)};
            visitSome(matcher, keep, some.begin, some.end);
            return std::pair(FoundBatch(std::move(found), visitBatch, list, some),
                             std::move(matcher.m_error));
        };
        bool goOn = true;
        m_progress->start(count);
        mapInOrder((count + batch - 1) / batch, matchSome, [&](const auto& outcome) {
            m_progress->advance(batch);
            return goOn = outcome.first.deliver(emit) && (!outcome.second || fail(*outcome.second));
        });
        return goOn;
    }

    bool followEach(const Node& list, Steps steps, const Emit& emit) {
        return forEachElement(list, emit, [&](Matcher& matcher, const Node& element, const Emit& take) {
            return matcher.follow(element, steps, take);
        });
    }

    bool followUnindexed(const Node& list, Steps steps, const Emit& emit) {
        // With no schema it may be a singular field that was written twice, unless it is written as a list.
        if (list.isUnknown() && !list.data().elementLevel().slot(list.data().elementSlot()).hasRuns)
            return follow(list.at(list.count() - 1), steps, emit);
        return followEach(list, steps, emit);
    }

    bool followField(const Node& start, Steps steps, const Emit& emit) {
        const std::string& name = steps.front().text;
        const bool isNumber = name.front() >= '0' && name.front() <= '9';
        Node node = isNumber || !start.isPresent() ? start.asMessage() : start;
        Node child = node.child(name);
        if (const Node payload = child ? Node() : node.anyPayload()) {
            // What an Any holds differs from one to the next, so a name that it lacks is merely no match.
            const QScopedValueRollback lenience(m_isLenient, true);
            return followField(payload, steps, emit);
        }
        if (child)
            return follow(child, steps.subspan(1), emit);
        if (node.hasFields() && (!node.messageType() || isNumber))
            return !m_options.includeAbsent || m_isLenient ||
                   follow(node.newField(name), steps.subspan(1), emit);
        return (!node.field() && !node.messageType()) || fail(noSuchField(node, name));
    }

    bool followDescendants(const Node& node, Steps steps, const Emit& emit) {
        const QScopedValueRollback lenience(m_isLenient, true);
        const QScopedValueRollback presence(m_options.includeAbsent, false);
        m_reaches.try_emplace(&steps.front(), *node.interpretation(), steps.front().text);
        return descend(node, steps, emit);
    }

    bool descend(const Node& node, Steps steps, const Emit& emit) {
        if (node.kind() == Node::Kind::List || node.kind() == Node::Kind::Map)
            return forEachElement(node, emit, [&](Matcher& matcher, const Node& element, const Emit& take) {
                return matcher.descend(element, steps, take);
            });
        if (!node.hasFields() || node.isGuess() ||
            (node.field() && node.kind() == Node::Kind::Scalar && !node.messageType()))
            return true;
        const std::string& name = steps.front().text;
        Reach& reach = m_reaches.at(&steps.front());
        const bool isNumber = name.front() >= '0' && name.front() <= '9';
        const auto matters = [&](const FieldType& field) {
            return isNumber || field.name == name || reach.mayLeadToName(field);
        };
        return std::ranges::all_of(childrenOf(node.shared(), std::cref(matters)), [&](const Node& child) {
            if (child.isOverridden())
                return true;
            const FieldType* field = child.field();
            const bool isNamed = (field ? field->name == name : child.name() == name) ||
                                 (isNumber && std::to_string(child.number()) == name);
            if (isNamed && !follow(child, steps.subspan(1), emit))
                return false;
            return (field && !reach.mayLeadToName(*field)) || descend(child, steps, emit);
        });
    }

    bool followSelector(const Node& node, Steps steps, const Emit& emit) {
        const PathStep& step = steps.front();
        const Steps rest = steps.subspan(1);
        const auto followIfPassing = [&](Matcher& matcher, const Node& element, const Emit& take) {
            const bool isPassing =
                !step.test || matcher.passesOnce(element.entry() ? element.entry() : element, step.test);
            return !matcher.m_error && (!isPassing || matcher.follow(element, rest, take));
        };
        // An unknown field that occurs once is a list of one, and any single value can be put to a test.
        const bool isSingle =
            node.data().role == NodeData::Role::Single && node.isUnknown() && !m_indexed.isSameAs(node);
        if (isSingle || !node.hasElements())
            return followSingle(node, isSingle, steps, emit, followIfPassing);
        if (step.kind == PathStep::Kind::Append)
            return node.kind() == Node::Kind::Map
                       ? fail(Error::invalid(
                             QObject::tr("A map has no end to add to. Name a key instead of [+].")))
                       : follow(node.newElement(node.count()), rest, emit);
        if (step.kind != PathStep::Kind::Literal)
            return forEachElement(node, emit, followIfPassing, step.test.get());
        if (node.kind() == Node::Kind::Map) {
            const Result<Value> key = parseLiteral(node.field()->message->keyField(), step.text);
            return key ? follow(node.find(*key), rest, emit) : fail(key.error());
        }
        const auto index = parseNumber(ValueType::Int64, step.text);
        if (!index)
            return fail(Error::invalid(
                QObject::tr("%1 is a list, so it takes an index or a test, not the key %2.")
                    .arg(QString::fromStdString(node.path()), QString::fromStdString(step.text))));
        const auto position = static_cast<Count>(*index);
        return follow(node.at(position < 0 ? position + node.count() : position), rest, emit);
    }

    template <typename Visit>
    bool followSingle(const Node& node, bool isListOfOne, Steps steps, const Emit& emit,
                      const Visit& followIfPassing) {
        const PathStep& step = steps.front();
        if (!isListOfOne && step.kind != PathStep::Kind::Test)
            return !node.field() ||
                   fail(Error::invalid(QObject::tr("%1 is not a list or a map, so it takes no index.")
                                           .arg(QString::fromStdString(node.path()))));
        if (step.kind == PathStep::Kind::Append)
            return follow(node.newOccurrence(), steps.subspan(1), emit);
        if (!node.isPresent() ||
            (step.kind == PathStep::Kind::Literal && step.text != "0" && step.text != "-1"))
            return true;
        const QScopedValueRollback indexed(m_indexed, {&node.data()});
        return followIfPassing(*this, node, emit);
    }

    /// The unknown field that was just indexed, so that a second index reaches its packed numbers.
    struct Indexed {
        const NodeData* data = nullptr;
        bool isSameAs(const Node& node) const { return data == &node.data(); }
    };

    MatchOptions m_options;
    Progress* m_progress;
    bool m_isLenient = false;
    bool m_isTesting = false;
    Indexed m_indexed;
    std::map<const PathStep*, Reach> m_reaches;
    std::optional<Error> m_error;
};

} // namespace

Result<Path> Path::parse(std::string_view text) {
    Result<PathSyntax> syntax = parsePathSyntax(text, false);
    PG_TRY(syntax);
    return Path(std::make_shared<const PathSyntax>(*std::move(syntax)));
}

Result<Path> Path::parseTest(std::string_view text) {
    Result<PathSyntax> syntax = parsePathSyntax(text, true);
    PG_TRY(syntax);
    return Path(std::make_shared<const PathSyntax>(*std::move(syntax)));
}

Status Path::forEach(const Node& from, const Emit& visit, const MatchOptions& options,
                     Progress& progress) const {
    Matcher matcher(options, progress);
    matcher.follow(from, m_syntax->steps, visit);
    if (const std::optional<Error>& error = matcher.error())
        return *error;
    return {};
}

Result<std::vector<Node>> Path::matches(const Node& from, const MatchOptions& options,
                                        Progress& progress) const {
    std::vector<Node> found;
    const auto keep = [&](const Node& match) {
        found.push_back(match);
        return true;
    };
    PG_TRY(forEach(from, keep, options, progress));
    return found;
}

Result<Node> Path::first(const Node& from, bool includeAbsent) const {
    Node found;
    const auto keep = [&](const Node& match) {
        found = match;
        return false;
    };
    PG_TRY(forEach(from, keep, {.includeAbsent = includeAbsent, .expandLists = false}));
    if (!found)
        return Error{Error::Kind::NotFound,
                     QObject::tr("Nothing matches %1.").arg(QString::fromStdString(m_syntax->text))};
    return found;
}

Result<bool> Path::passes(const Node& node) const {
    Matcher matcher({}, Progress::unwatched());
    const bool isPassing = matcher.passesAsRow(node, m_syntax->test);
    if (const std::optional<Error>& error = matcher.error())
        return *error;
    return isPassing;
}

Result<std::vector<Count>> Path::passingElements(const Node& list, Range indexes) const {
    std::vector<Count> passing;
    Matcher matcher({}, Progress::unwatched());
    TestSieve sieve(m_syntax->test, list);
    forEachWanted(
        list.shared(), indexes, [&](const Item& item) { return sieve.mayPass(item); },
        [&](const Node& element) {
            if (matcher.passesAsRow(element, m_syntax->test))
                passing.push_back(element.index());
            return !matcher.error();
        });
    if (const std::optional<Error>& error = matcher.error())
        return *error;
    return passing;
}

Result<Node> nodeAt(const Node& from, std::string_view path, bool includeAbsent) {
    const Result<Path> parsed = Path::parse(path);
    PG_TRY(parsed);
    return parsed->first(from, includeAbsent);
}

} // namespace pg

#include "proto/document/edit/changes.h"

#include "proto/syntax/framing.h"
#include "proto/syntax/wire_reader.h"

namespace pg {
namespace {

Field packedFieldOf(const NodeData& holder, const Item& element) {
    WireReader reader(holder.level().body().partAt(element.run));
    reader.seek(element.run);
    Field packed;
    reader.next(packed);
    return packed;
}

/// The packed field or the list that an item is in, or else the item.
Field outermostOf(const NodeData& holder, const Item& item, const Rope& space) {
    if (!item.isInRun())
        return item;
    return holder.level().body().syntax == Syntax::Text ? TextLayout(space).wholeList(item.run)
                                                        : packedFieldOf(holder, item);
}

/// Whether bytes put after it would be read as part of it.
bool isOpenEnded(const Field& field, Syntax syntax) {
    if (syntax == Syntax::Text)
        return field.flaw == Flaw::UnclosedBlock;
    const bool resumes = isStream(syntax) && Framing::of(syntax).resumesAfterDamage();
    return field.flaw == Flaw::Cut || (field.form == Form::Damage && !resumes);
}

Error needsRepairFirst(const Node& node, Flaw flaw) {
    return placedAt(
        node,
        Error::refused(QObject::tr("%1 Repair it before you change what is in it.").arg(describe(flaw))));
}

const Item& partOf(const NodeData& node, Offset at) {
    if (!node.item.hasParts)
        return node.item;
    const std::span<const Item> items = node.holder()->level().keptItems();
    const auto part =
        std::ranges::partition_point(items, [&](const Item& item) { return item.value.end < at; });
    return part != items.end() && part->type == node.item.type && part->isMerged && part->value.begin <= at
               ? *part
               : node.item;
}

} // namespace

Error placedAt(const Node& node, Error error) {
    error.where.path = QString::fromStdString(node.path());
    return error;
}

Status Changes::admit(const Node& node) {
    if (!node)
        return Error{Error::Kind::NotFound, QObject::tr("There is nothing here to change.")};
    if (!node.snapshot().bytes().isSameAs(m_snapshot.bytes()))
        return Error::refused(
            QObject::tr("The document changed while this edit was being prepared. Try again."));
    if (node.data().isInProvisional || (!node.data().parent && node.hasElements() && node.isProvisional()))
        return Error::refused(QObject::tr("This part is still being read. Try again when that is done."));
    return m_batchSize > 0 ? advanceTo(node.range()) : Status();
}

Status Changes::advanceTo(Range place, Count changes) {
    m_hasSettlingFailed = m_hasSettlingFailed || place.end <= m_settledEnd;
    if (m_hasSettlingFailed)
        return Error::cancelled();
    m_reach = std::max(m_reach, place.end);
    m_batchBegin = m_inBatch == 0 ? place.begin : std::min(m_batchBegin, place.begin);
    m_inBatch += changes;
    if (m_inBatch < m_batchSize)
        return {};
    m_inBatch = 0;
    // What ends just where the batch began may be what it is adding to.
    const Offset end = std::min(m_batchBegin, m_mayGoBackTo) - 1;
    if (end <= m_settledEnd)
        return {};
    m_settledEnd = end;
    PG_TRY(placeDraftsUpTo(m_settledEnd));
    m_root.settleBefore({m_settledEnd, place.begin}, m_hasSettlingFailed);
    return {};
}

bool Changes::takesParts() const {
    return m_batchSize > 0 && !m_refusesParts && !m_companions.arePlanned() &&
           m_mayGoBackTo == std::numeric_limits<Offset>::max();
}

void Changes::startAsPart(const Node& list) {
    m_listHolder = list.data().role == NodeData::Role::Group ? list.data().parent : list.shared();
}

bool Changes::finishAsPart() {
    const auto hasDuplicates = [](const auto& map) {
        return map.first.first->level().hasOverriddenEntries();
    };
    if (m_companions.haveHeard() || !m_claimedKeys.empty() ||
        std::ranges::any_of(m_wideDuplicates, hasDuplicates))
        return false;
    int depth = 0;
    for (const NodeData* around = m_listHolder->holder(); around; around = around->holder())
        ++depth;
    return placeDraftsUpTo(std::numeric_limits<Offset>::max()) && m_root.finishElements(depth);
}

Status Changes::absorb(Changes& part, Range elements) {
    m_hasParts = true;
    if (m_reach > elements.begin || !inside(*part.m_listHolder, elements.begin))
        m_hasSettlingFailed = true;
    PG_TRY(advanceTo(elements, part.m_inBatch));
    m_root.absorb(part.m_root, m_hasSettlingFailed);
    return {};
}

Result<Scope*> Changes::inside(const NodeData& node, Offset at, bool isRepairing) {
    if (!node.parent)
        return &m_root;
    const Node handle = borrow(node);
    if (node.item.isOverridden)
        return placedAt(handle,
                        Error::refused(QObject::tr("A later value overrides this one, so a change here would "
                                                   "have no effect. Change that one, or delete this.")));
    if (node.item.form == Form::Record && (node.item.bits & compressedFrame) != 0 && !node.shape().decoded)
        return placedAt(
            handle,
            Error::refused(QObject::tr("%1 It can only be deleted.").arg(describe(Flaw::BadCompression))));
    const Item& part = partOf(node, at);
    const Result<Scope*> outer = inside(*node.holder(), part.begin, isRepairing);
    PG_TRY(outer);
    Scope& scope = (*outer)->inner(part, handle.syntax(), [&] { return handle.bytes(); });
    if (scope.isVetted())
        return &scope;
    // A part leaves the record around its list to absorb(), which reads all of that only once.
    const bool isChecksummed =
        part.form == Form::Record && !(m_listHolder && node.depth <= m_listHolder->depth);
    const Flaw flaw = isChecksummed ? handle.flaw() : part.flaw;
    if (flaw != Flaw::None && flaw != Flaw::BadList) {
        if (!isRepairing)
            return needsRepairFirst(handle, flaw);
        scope.repair();
    }
    scope.markVetted();
    return &scope;
}

Result<Scope*> Changes::around(const NodeData& holder, const Item& item, bool isRepairing) {
    Result<Scope*> scope = inside(holder, item.begin, isRepairing);
    if (!scope || !item.isInRun() || holder.level().body().syntax == Syntax::Text)
        return scope;
    const Field packed = packedFieldOf(holder, item);
    Scope& run = (*scope)->packedRun(packed);
    if (packed.flaw != Flaw::None && isRepairing)
        run.repair();
    if (packed.flaw != Flaw::None && !run.isRepaired())
        return needsRepairFirst(borrow(holder), packed.flaw);
    return &run;
}

Result<Draft*> Changes::draftOf(const NodeDataPtr& node) {
    if (node->depth > maxDepth)
        return Error{Error::Kind::Limit,
                     QObject::tr("Messages cannot nest more than %1 deep.").arg(maxDepth)};
    if (node->isPresent && node->role != NodeData::Role::Group) {
        const Result<Scope*> scope = inside(*node, node->item.value.end);
        PG_TRY(scope);
        Draft*& draft = m_draftsByScope[*scope];
        if (!draft)
            draft = &m_drafts.emplace_back(Node(node));
        return draft;
    }
    const Result<Draft*> outer = draftOf(node->parent);
    PG_TRY(outer);
    return &(*outer)->child(Node(node));
}

Status Changes::removeItem(const NodeData& holder, const Item& item, bool withComments) {
    const bool isText = holder.level().body().syntax == Syntax::Text;
    // Deleting the stump of a cut run leaves its length to put right, if nothing around it is damaged too.
    PG_TRY(inside(holder, item.begin));
    const Result<Scope*> scope = around(holder, item, item.form == Form::Damage);
    PG_TRY(scope);
    if (isText && item.isInRun())
        (*scope)->textList(item.run).removals.insert(item.begin);
    else
        (*scope)->splice(isText ? TextLayout((*scope)->space()).remove(item, withComments)
                                : Splice{item.range()});
    return {};
}

Status Changes::removeRun(const NodeData& holder, const Item& item) {
    const Result<Scope*> scope = inside(holder, item.begin);
    PG_TRY(scope);
    return removeItem(holder, {outermostOf(holder, item, (*scope)->space())});
}

Result<bool> Changes::copyItem(const NodeData& holder, const Item& item, const Item& neighbour, bool isAfter,
                               bool withComments) {
    const Syntax syntax = holder.level().body().syntax;
    if (item.isInRun() || neighbour.isInRun())
        return false;
    if (isOpenEnded(item, syntax) || (isAfter && isOpenEnded(neighbour, syntax)))
        return needsRepairFirst(borrow(holder), isOpenEnded(item, syntax) ? item.flaw : neighbour.flaw);
    const Result<Scope*> scope = inside(holder, neighbour.begin);
    PG_TRY(scope);
    const Rope& space = (*scope)->space();
    if (syntax == Syntax::Text) {
        PG_TRY(insertBeside(holder, neighbour, isAfter, TextLayout(space).plainTextOf(item, withComments)));
    } else {
        const Offset at = isAfter ? neighbour.end : neighbour.begin;
        (*scope)->splice({{at, at}, {}, space.slice(item.range())});
    }
    return true;
}

Status Changes::keepAsItIs(const NodeData& scalar) {
    const Result<Scope*> scope = around(*scalar.holder(), scalar.item);
    PG_TRY(scope);
    (*scope)->revert(scalar.item);
    return {};
}

void Changes::keepInOneof(const NodeData& member) {
    if (m_drafts.empty() || !member.item.type || !member.item.type->isInOneof)
        return;
    const NodeData& holder = *member.holder();
    const Result<Scope*> scope = inside(holder, holder.item.value.end);
    if (const auto draft = m_draftsByScope.find(scope ? *scope : nullptr); draft != m_draftsByScope.end())
        draft->second->dropRivalOf(member);
}

std::vector<Item> Changes::duplicatesOf(const NodeData& entry) {
    const Level& level = entry.holder()->level();
    const auto keyOf = [](const Item& item) {
        Value key = readKey(item);
        return std::pair(key.bits, std::move(key.bytes));
    };
    const auto gather = [&] {
        EntriesByKey entries;
        for (const Item& overridden : level.overriddenEntries(*entry.item.type))
            entries.emplace(keyOf(overridden), overridden);
        return entries;
    };
    const auto pick = [&](const EntriesByKey& entries) {
        std::vector<Item> duplicates;
        for (auto [next, stop] = entries.empty() ? std::pair(entries.end(), entries.end())
                                                 : entries.equal_range(keyOf(entry.item));
             next != stop; ++next)
            duplicates.push_back(next->second);
        return duplicates;
    };
    if (!level.isWide())
        return pick(gather());
    // A bulk edit asks once for each key, and must not read a wide map each time.
    auto& [keptAlive, entries] = m_wideDuplicates[{entry.holder(), entry.item.type}];
    if (!keptAlive) {
        keptAlive = entry.parent;
        entries = gather();
    }
    return pick(entries);
}

const std::string& Changes::indentStep() {
    if (m_indentStep.empty())
        m_indentStep =
            m_snapshot.syntax() == Syntax::Text ? TextLayout(m_snapshot.bytes()).indentStep() : "  ";
    return m_indentStep;
}

Status Changes::insertBeside(const NodeData& holder, const Item& neighbour, bool isAfter,
                             const std::string& field) {
    const Result<Scope*> scope = inside(holder, neighbour.begin);
    PG_TRY(scope);
    const Syntax syntax = holder.level().body().syntax;
    const Field whole = outermostOf(holder, neighbour, (*scope)->space());
    if (isAfter && isOpenEnded(whole, syntax))
        return needsRepairFirst(borrow(holder), whole.flaw);
    const TextLayout layout((*scope)->space());
    const Offset at = isAfter ? whole.end : whole.begin;
    if (syntax == Syntax::Text)
        (*scope)->splice(isAfter ? layout.insertAfter(whole, field) : layout.insertBefore(whole, field));
    else
        (*scope)->splice({{at, at}, field});
    return {};
}

Status Changes::insertIntoEmpty(const NodeData& holder, const std::string& field) {
    const Result<Scope*> scope = inside(holder, holder.item.value.end);
    PG_TRY(scope);
    const Offset end = holder.level().body().partAt(std::numeric_limits<Offset>::max()).end;
    if (holder.level().body().syntax == Syntax::Text)
        (*scope)->splice(
            TextLayout((*scope)->space()).insertIntoEmpty(holder.parent ? &holder.item : nullptr, field));
    else
        (*scope)->splice({{end, end}, field});
    return {};
}

/// A new field takes the place of the oneof member that it displaces. Otherwise it goes last in text, and in
/// binary before the first field with a higher number, where a serializer would have put it.
Status Changes::placeField(const Draft& draft) {
    const NodeData& node = draft.node().data();
    const NodeData& holder = *node.holder();
    const Level& level = holder.level();
    const bool isText = level.body().syntax == Syntax::Text;
    const std::string field = draft.encodeField(indentStep());

    for (const Item& item : level.keptItems()) {
        if (!node.item.type || !node.item.type->isInOneof || !item.type ||
            item.type->group != node.item.type->group)
            continue;
        if (!isText || item.isOverridden || item.isMerged) {
            PG_TRY(removeItem(holder, item));
            continue;
        }
        const Result<Scope*> scope = inside(holder, item.begin);
        PG_TRY(scope);
        if ((*scope)->removes(item.range()))
            break;
        (*scope)->splice(TextLayout((*scope)->space()).replaceField(item, field));
        return {};
    }

    std::optional<Item> last;
    bool isAfter = true;
    const auto look = [&](const Item& item) {
        if (!last || !item.isInRun() || item.run != last->run || item.form == Form::Damage)
            last = item;
        isAfter = !isOpenEnded(item, level.body().syntax) &&
                  (isText || level.isWide() || item.number <= node.item.number);
        return isAfter;
    };
    level.forEachLastItem(look);
    return last ? insertBeside(holder, *last, isAfter, field) : insertIntoEmpty(holder, field);
}

Status Changes::placeElement(const Draft& element) {
    const NodeData& node = element.node().data();
    const NodeData& holder = *node.holder();
    const Level& level = holder.level();
    const SlotKey key = node.parent->elementSlot();
    const Count count = level.slot(key).elements;
    const bool isAfter = node.index >= count;
    std::optional<Item> neighbour;
    const auto take = [&](const Item& item) {
        if (key.matches(item))
            neighbour = item;
        return !neighbour;
    };
    if (count > 0)
        level.forEachElement(key, std::min(node.index, count - 1), take);
    else
        level.forEachItem(take);
    if (!neighbour)
        return insertIntoEmpty(holder, element.encodeField(indentStep()));
    if (const Node& moved = element.moved()) {
        PG_TRY(copyItem(holder, moved.data().item, *neighbour, isAfter, true));
        return {};
    }

    const bool isText = level.body().syntax == Syntax::Text;
    if (!neighbour->isInRun() && neighbour->form != Form::EmptyRun)
        return insertBeside(holder, *neighbour, isAfter, element.encodeField(indentStep()));
    Result<Scope*> scope = around(holder, *neighbour);
    PG_TRY(scope);
    std::string encoded = element.encodeElement(indentStep());
    if (isText) {
        (*scope)
            ->textList(neighbour->isInRun() ? neighbour->run : neighbour->begin)
            .insertions.emplace(isAfter ? TextLayout::ListChanges::atEnd : neighbour->begin,
                                std::move(encoded));
        return {};
    }
    if (neighbour->form == Form::EmptyRun) {
        Field packed = *neighbour;
        packed.form = Form::Bytes;
        scope = &(*scope)->packedRun(packed);
    }
    const Offset at = isAfter ? neighbour->end : neighbour->begin;
    (*scope)->splice({{at, at}, std::move(encoded)});
    return {};
}

Status Changes::place(const Draft& draft) {
    const NodeData& node = draft.node().data();
    if (node.role == NodeData::Role::Element)
        return placeElement(draft);
    if (node.role != NodeData::Role::Group || !node.isPresent)
        return placeField(draft);
    for (const Draft& element : draft.children())
        PG_TRY(placeElement(element));
    return {};
}

Status Changes::placeDraftsUpTo(Offset end) {
    const auto isDue = [end](const Draft& holder) { return holder.node().valueRange().end <= end; };
    std::erase_if(m_draftsByScope, [&](const auto& entry) { return isDue(*entry.second); });
    std::list<Draft> due;
    for (auto next = m_drafts.begin(); next != m_drafts.end();) {
        if (const auto holder = next++; isDue(*holder))
            due.splice(due.end(), m_drafts, holder);
    }
    // Elements first: at the end of a message, they belong before any new field.
    for (const bool wantsElements : {true, false}) {
        for (const Draft& holder : due) {
            for (const Draft* draft : holder.childrenByNumber()) {
                if (draft->node().data().isPresent == wantsElements)
                    PG_TRY(place(*draft));
            }
        }
    }
    return {};
}

Result<Revision> Changes::commit() {
    PG_TRY(placeDraftsUpTo(std::numeric_limits<Offset>::max()));
    // Changes that went back may overlap what was finished, so they are not even put together.
    const std::vector<Splice> splices = m_hasSettlingFailed ? std::vector<Splice>() : m_root.finish();
    if (m_hasSettlingFailed)
        return Error::cancelled();
    // Joined splices hold copies of the bytes between them, which must not come from a file that has changed.
    if (m_settledEnd >= 0)
        PG_TRY(m_snapshot.bytes().verify());
    const OffsetMap changes(splices);
    return Revision{m_snapshot.bytes(),
                    splices.empty() ? m_snapshot
                                    : m_snapshot.after(changes, m_snapshot.bytes().spliced(splices)),
                    changes};
}

} // namespace pg

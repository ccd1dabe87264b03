#include "proto/document/recovery/replay.h"

#include "proto/document/convert/transcode.h"
#include "proto/document/edit/edit.h"
#include "proto/document/path/path.h"
#include "proto/schema/literal.h"

namespace pg {
namespace {

Value valueOf(const Detached& content) {
    return {content.type, content.bits, content.bytes.toString()};
}

Node rootOf(const Detached& message, const SchemaSetPtr& schemas, const MessageType* type) {
    return Node::root(Snapshot(message.bytes, message.syntax),
                      std::make_shared<const Interpretation>(Interpretation{schemas, type, nullptr, {}}));
}

/// Setting a field must not bring back a message that the other program removed.
bool hasItsPlace(const Node& target) {
    Node holder = target.parent();
    if (holder && !holder.hasFields() && holder.parent())
        holder = holder.parent();
    return !holder || !holder.parent() || holder.isPresent();
}

class StepReplayer {
public:
    explicit StepReplayer(const Node& root) : m_root(root), m_edit(root) {}

    Status add(const PathEdit& edit) {
        if (edit.kind == PathEdit::Kind::Opaque)
            return Error::refused(QObject::tr("no path leads to what it changed"));
        if (!std::ranges::all_of(edit.anchors, [&](const Anchor& anchor) { return anchor.holdsIn(m_root); }))
            return Error::refused(QObject::tr("another element is in that place now"));
        const Result<Node> target = nodeAt(m_root, edit.path, true);
        if (!target || !hasItsPlace(*target))
            return Error::refused(QObject::tr("that place is gone"));
        if (isDone(edit, *target))
            return {};
        if (!hasOldValue(edit, *target))
            return Error::refused(QObject::tr("the file has another value there now"));
        return make(edit, *target);
    }

    Result<Revision> commit() { return m_edit.commit(); }

private:
    /// The other program made the same change.
    static bool isDone(const PathEdit& edit, const Node& target) {
        if (edit.kind == PathEdit::Kind::Remove || edit.kind == PathEdit::Kind::Displace)
            return !target.isPresent();
        if (edit.kind != PathEdit::Kind::Set || !target.isPresent() || target.kind() != Node::Kind::Scalar)
            return false;
        const Result<Value> value = target.value(edit.content.bytes.size() + 1);
        return value && *value == valueOf(edit.content);
    }

    static bool hasOldValue(const PathEdit& edit, const Node& target) {
        if (edit.kind == PathEdit::Kind::Insert)
            return true;
        if (edit.kind == PathEdit::Kind::AddField)
            return (target.isPresent() || !target.parent()) && !target.child(edit.newField);
        if (edit.kind != PathEdit::Kind::Overwrite)
            return digestOf(target) == edit.before;
        const Rope value = target.bytes();
        return edit.range.end <= value.size() &&
               digestOf(value.slice(edit.range).span(), value.size()) == edit.before;
    }

    Status make(const PathEdit& edit, const Node& target) {
        switch (edit.kind) {
        case PathEdit::Kind::Remove: return m_edit.remove(target);
        case PathEdit::Kind::Displace: return {};
        case PathEdit::Kind::Rename: return m_edit.rename(target, valueOf(edit.content));
        case PathEdit::Kind::Overwrite:
            return m_edit.overwrite(target, edit.range, edit.content.bytes.toString());
        case PathEdit::Kind::Insert: return put(newElementOf(target, edit.range.begin), edit.content);
        case PathEdit::Kind::AddField:
            return put(newElementOf(target.newField(edit.newField), -1), edit.content);
        default: return put(target, edit.content);
        }
    }

    static Node newElementOf(const Node& field, Count index) {
        const bool standsAlone = field && field.isUnknown() && field.kind() != Node::Kind::List;
        const Node list = standsAlone ? field.newOccurrence().parent() : field;
        return list.newElement(index < 0 ? list.count() : index);
    }

    Status put(const Node& target, const Detached& content) {
        if (!target)
            return Error::refused(QObject::tr("that place is gone"));
        if (content.type != ValueType::Message)
            return m_edit.set(target, valueOf(content));
        const Node message = target.asMessage();
        return m_edit.assign(message,
                             rootOf(content, m_root.interpretation()->schemas, message.messageType()));
    }

    Node m_root;
    Edit m_edit;
};

std::string describeWanted(const PathEdit& edit, const Node& root) {
    constexpr Offset most = 200;
    const Detached& content = edit.content;
    if (content.type == ValueType::Message)
        return textForReading(rootOf(content, root.interpretation()->schemas, nullptr), most);
    return formatLiteral(FieldType::plain(content.type == ValueType::Enum ? ValueType::Int32 : content.type),
                         {content.type, content.bits, content.bytes.span().prefix(most).toString()});
}

std::optional<Conflict> replayStep(Document& document, const DescribedStep& step, Progress& progress) {
    const Node root = document.root();
    StepReplayer replayer(root);
    for (const PathEdit& edit : step.edits) {
        if (const Status added = progress.isCancelled() ? Error::cancelled() : replayer.add(edit); !added)
            return Conflict{step.label, edit.path, added.error().message, describeWanted(edit, root)};
    }
    const std::string path = step.edits.empty() ? "." : step.edits.front().path;
    Result<Revision> revision = replayer.commit();
    const Status applied =
        revision ? document.history.apply(std::move(*revision), step.label, path) : revision.error();
    return applied ? std::nullopt : std::optional(Conflict{step.label, path, applied.error().message, {}});
}

} // namespace

QString Conflict::describe() const {
    const QString yours = QString::fromStdString(wanted).simplified();
    return QObject::tr("%1, at %2: %3").arg(label, QString::fromStdString(path), reason) +
           (yours.isEmpty() ? QString() : QObject::tr(" (yours: %1)").arg(yours));
}

Result<std::vector<Conflict>> replay(Document& document, std::span<const DescribedStep> steps,
                                     Progress& progress) {
    std::vector<Conflict> conflicts;
    progress.start(std::ssize(steps));
    for (const DescribedStep& step : steps) {
        if (std::optional<Conflict> conflict = replayStep(document, step, progress))
            conflicts.push_back(std::move(*conflict));
        if (progress.isCancelled())
            return Error::cancelled();
        progress.advance(1);
    }
    return conflicts;
}

} // namespace pg

#include "ui/value/value_header.h"

#include "proto/document/check.h"
#include "proto/schema/reference/comments.h"
#include "ui/common/look.h"
#include "ui/common/toned_label.h"
#include "ui/problems/damage_edits.h"

#include <QBoxLayout>
#include <QPushButton>

namespace pg {
namespace {

QString shortenedForHeader(const QString& text, qsizetype most) {
    return text.size() > most ? text.left(most) + QChar(0x2026) : text;
}

QString titleOfValue(const DocumentSession& session, const Node& node) {
    if (!node.parent())
        return session.title();
    const Node holder = (node.isElement() ? node.parent() : node).parent();
    const std::string outer = holder ? holder.path() : ".";
    const std::string path = node.path();
    return QString::fromStdString(
        outer != "." && path.starts_with(outer + '.') ? path.substr(outer.size() + 1) : path);
}

QString countOfValue(const Node& node) {
    const QString count = formatCount(node.count()) + (node.isProvisional() ? "+" : "");
    const bool isOne = node.count() == 1;
    if (node.kind() == Node::Kind::Map)
        return isOne ? ValueHeader::tr("1 key") : ValueHeader::tr("%1 keys").arg(count);
    if (!node.parent())
        return isOne ? ValueHeader::tr("1 record") : ValueHeader::tr("%1 records").arg(count);
    return isOne ? ValueHeader::tr("1 element") : ValueHeader::tr("%1 elements").arg(count);
}

QString presenceOfValue(const Node& node) {
    const FieldType* field = node.field();
    if (node.isOverridden())
        return ValueHeader::tr("overridden");
    if (node.hasElements() && !node.hasFields())
        return countOfValue(node);
    if (!field || node.isElement())
        return node.isGuess() ? ValueHeader::tr("a guess") : QString();
    if (node.isPresent())
        return field->hasPresence ? ValueHeader::tr("set") : ValueHeader::tr("written");
    if (node.kind() != Node::Kind::Scalar)
        return ValueHeader::tr("not set");
    return field->hasPresence ? ValueHeader::tr("not set, so the default is shown")
                              : ValueHeader::tr("not written, which reads as the default");
}

QString factsOfValue(const Node& node) {
    const FieldType* field = node.field();
    QString type = QString::fromStdString(node.typeName());
    if (node.kind() == Node::Kind::List && node.parent())
        type.prepend("repeated ");
    else if (field && field->isRequired)
        type.prepend("required ");
    QStringList facts{type};
    if (node.number() != 0 && !isBareList(node.syntax()))
        facts << (node.isUnknown() ? ValueHeader::tr("unknown field %1") : ValueHeader::tr("field %1"))
                     .arg(node.number());
    if (field && field->isInOneof)
        facts << ValueHeader::tr("in oneof %1")
                     .arg(QString::fromStdString(std::string(field->descriptor->containing_oneof()->name())));
    facts << presenceOfValue(node) << (node.isPresent() ? formatSize(node.size()) : QString());
    facts.removeAll(QString());
    return facts.join(" · ");
}

QString commentOfValue(const Node& node) {
    const FieldType* field = node.entry() ? node.parent().field() : node.field();
    QString comment = commentOf(field ? field->descriptor : nullptr);
    // A list's comment is about all of its elements.
    const QString ofType = node.messageType() ? commentOf(&node.messageType()->descriptor()) : QString();
    if (comment.isEmpty() || (node.isElement() && !ofType.isEmpty()))
        comment = ofType;
    QStringList comments{comment.simplified(), QString::fromStdString(node.comment()).simplified()};
    comments.removeAll(QString());
    return shortenedForHeader(comments.join('\n'), 400);
}

} // namespace

ValueHeader::ValueHeader()
    : m_title(new TonedLabel(std::nullopt)), m_facts(new TonedLabel(Tone::Muted)),
      m_comment(new TonedLabel(std::nullopt)), m_problems(new TonedLabel(Tone::Error)),
      m_presence(new QPushButton), m_repair(new QPushButton(tr("Repair"))), m_deleteDamage(new QPushButton) {
    QFont bold;
    bold.setBold(true);
    m_title->setFont(bold);
    m_facts->setObjectName("valueFacts");
    m_comment->setObjectName("valueComment");
    m_problems->setObjectName("valueProblems");
    m_repair->setToolTip(tr("Accept what can still be read, so that it can be edited"));
    layOut();

    connect(m_presence, &QPushButton::clicked, this, &ValueHeader::togglePresence);
    connect(m_repair, &QPushButton::clicked, this,
            [this] { repairDamage(*m_session, {Place::of(m_session->current())}); });
    connect(m_deleteDamage, &QPushButton::clicked, this,
            [this] { deleteDamage(*m_session, {Place::of(m_session->current())}); });
}

void ValueHeader::layOut() {
    auto* names = new QVBoxLayout;
    names->setSpacing(1);
    names->addWidget(m_title);
    names->addWidget(m_facts);
    auto* top = new QHBoxLayout;
    top->addLayout(names, 1);
    top->addWidget(m_presence, 0, Qt::AlignTop);
    auto* remedies = new QHBoxLayout;
    remedies->addWidget(m_repair, 0, Qt::AlignLeft);
    remedies->addWidget(m_deleteDamage, 1, Qt::AlignLeft);

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addLayout(top);
    layout->addWidget(m_comment);
    layout->addWidget(m_problems);
    layout->addLayout(remedies);
}

void ValueHeader::showNode(DocumentSession* session) {
    m_session = session;
    setVisible(session != nullptr);
    if (!session)
        return;
    const Node node = session->currentValue();
    const bool isStandIn =
        node.depth() != session->current().depth() || node.kind() != session->current().kind();
    const QString title = titleOfValue(*session, session->current());
    m_title->setText(
        shortenedForHeader(isStandIn ? title + " › " + titleOfValue(*session, node) : title, 200));
    m_facts->setText(factsOfValue(node));
    m_comment->setText(commentOfValue(node));
    m_comment->setVisible(!m_comment->text().isEmpty());
    m_presence->setVisible(node.parent() && !node.isElement() && node.flaw() == Flaw::None &&
                           (node.isPresent() || !node.hasElements()));
    m_presence->setText(node.isPresent() ? tr("Clear") : tr("Set"));
    m_presence->setToolTip(node.isPresent() ? tr("Remove this field from the file")
                                            : tr("Write this field, with its default value"));
    showProblems(node);
}

void ValueHeader::showProblems(const Node& node) {
    QStringList messages;
    bool hasError = false;
    for (const Problem& problem : problemsOf(node)) {
        // That a field is unknown is among the facts.
        if (problem.kind != Problem::Kind::Unknown || problem.severity == Problem::Severity::Error)
            messages << problem.message;
        hasError |= problem.severity == Problem::Severity::Error;
    }
    const bool isRepairable = needsRepair(node);
    if (messages.empty() && isRepairable)
        messages << tr("This lies inside damaged data, which has to be repaired before it can be edited.");
    m_problems->setTone(hasError ? Tone::Error : Tone::Warning);
    m_problems->setText(shortenedForHeader(messages.join('\n'), 600));
    m_problems->setVisible(!messages.empty());

    const Node damaged = damagedPart(m_session->current());
    m_repair->setVisible(isRepairable);
    m_deleteDamage->setVisible(!damaged.isNull());
    if (damaged)
        m_deleteDamage->setText(isStream(damaged.syntax()) && damaged.kind() != Node::Kind::Damage
                                    ? tr("Delete This Record")
                                    : tr("Delete the Damaged %1").arg(formatSize(damaged.size())));
}

void ValueHeader::togglePresence() {
    const Node node = m_session->currentValue();
    const QString name = QString::fromStdString(node.name());
    if (node.isPresent())
        m_session->edit(tr("Clear %1").arg(name), node,
                        [](Edit& edit, const Node& target) { return edit.remove(target); });
    else
        m_session->edit(tr("Set %1").arg(name), node,
                        [](Edit& edit, const Node& target) { return edit.create(target); });
}

} // namespace pg

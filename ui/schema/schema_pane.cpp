#include "ui/schema/schema_pane.h"

#include "ui/common/look.h"
#include "ui/session/document_session.h"

#include <QLabel>
#include <QStackedLayout>

namespace pg {
namespace {

/// A map's value is declared by the map.
const pb::FieldDescriptor* declarationFor(const Node& node) {
    const FieldType* field = node.field();
    if (field && field->owner && field->owner->isMapEntry() && node.parent())
        return declarationFor(node.parent());
    return field ? field->descriptor : nullptr;
}

} // namespace

SchemaPane::SchemaPane()
    : m_layout(new QStackedLayout(this)), m_view(new ReferenceView), m_hint(hintLabel({})) {
    m_view->setFrameShape(QFrame::NoFrame);
    m_layout->addWidget(m_hint);
    m_layout->addWidget(m_view);
    connect(m_view, &ReferenceView::linkChosen, this, [this](const Definition& definition) {
        m_view->showPage({.schemas = m_view->page().schemas, .definitions = {definition}});
    });
}

Definition SchemaPane::definitionFor(const Node& node) {
    if (const MessageType* type = node.messageType(); type && !type->isMapEntry())
        return {&type->descriptor()};
    if (const pb::FieldDescriptor* field = declarationFor(node)) {
        const Definition values = Definition::ofValuesIn(*field);
        return values ? values : Definition{field->containing_type()};
    }
    if (node.parent())
        return definitionFor(node.parent());
    const MessageType* recordType = node.interpretation()->type;
    return {recordType ? &recordType->descriptor() : nullptr};
}

void SchemaPane::refresh(DocumentSession* session, Changes /*changes*/) {
    const Definition definition = session ? definitionFor(session->current()) : Definition();
    if (!definition) {
        m_hint->setText(tr("This has no schema. Choose a type, or drop .proto files, generated code or a "
                           "program on the window."));
        m_view->showPage({});
        m_layout->setCurrentWidget(m_hint);
        return;
    }
    m_view->showPage({.schemas = session->interpretation()->schemas,
                      .field = declarationFor(session->current()),
                      .definitions = {definition}});
    m_layout->setCurrentWidget(m_view);
}

} // namespace pg

#pragma once

#include "ui/schema/reference_view.h"
#include "ui/shell/pane.h"

#include <QCoreApplication>

class QLabel;
class QStackedLayout;

namespace pg {

/// The reference for the current node: its field's declaration, then its type.
class SchemaPane : public Pane {
    Q_DECLARE_TR_FUNCTIONS(pg::SchemaPane)

public:
    SchemaPane();

    void refresh(DocumentSession* session, Changes changes) override;

    /// The definition that says most about a node: its own type, or else the message that it is in.
    static Definition definitionFor(const Node& node);

private:
    QStackedLayout* m_layout;
    ReferenceView* m_view;
    QLabel* m_hint;
};

} // namespace pg

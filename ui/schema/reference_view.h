#pragma once

#include "proto/schema/reference/reference.h"
#include "proto/schema/schema_set.h"

#include <QTextBrowser>

namespace pg {

/// What one page of the reference shows.
struct ReferencePage {
    SchemaSetPtr schemas;                       ///< Keeps the rest alive.
    QString package;                            ///< A heading, for a page of several definitions.
    const pb::FieldDescriptor* field = nullptr; ///< Shown first, above its type.
    std::vector<Definition> definitions;

    bool operator==(const ReferencePage&) const = default;
};

/// Messages and enums with their comments, their fields, and links to what they hold and what holds them.
class ReferenceView : public QTextBrowser {
    Q_OBJECT

public:
    explicit ReferenceView(QWidget* parent = nullptr);

    const ReferencePage& page() const { return m_page; }
    void showPage(ReferencePage page);

Q_SIGNALS:
    void linkChosen(pg::Definition definition);

protected:
    void changeEvent(QEvent* event) override;

private:
    void layOutPage();

    ReferencePage m_page;
    std::vector<Definition> m_links;
};

} // namespace pg

#pragma once

#include <QDialog>

class QPlainTextEdit;
class QPushButton;
class QTreeWidget;

namespace pg {

class SchemaSources;

/// Asks for files, or for a folder, and adds them as sources.
void askAndAddSchemaFiles(QWidget* parent, SchemaSources& sources);
void askAndAddSchemaFolder(QWidget* parent, SchemaSources& sources);

/// Lists the user's schema sources with their problems, and adds and removes them.
class LibraryDialog : public QDialog {
    Q_OBJECT

public:
    LibraryDialog(SchemaSources& sources, QWidget* parent);

    void select(const QString& path);

private:
    QLayout* createButtons();
    QString currentPath() const;
    void list();
    void describeCurrent();

    SchemaSources& m_sources;
    QTreeWidget* m_list;
    QPlainTextEdit* m_details;
    std::vector<QPushButton*> m_needingSource;
};

} // namespace pg

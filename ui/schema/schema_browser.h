#pragma once

#include "ui/common/job.h"
#include "ui/schema/reference_view.h"

#include <QDialog>

class QLabel;
class QLineEdit;
class QTreeWidget;
class QTreeWidgetItem;

namespace pg {

class Workspace;

/// A window on every loaded package, with search and export.
class SchemaBrowser : public QDialog {
    Q_OBJECT

public:
    explicit SchemaBrowser(Workspace& workspace);

    /// `definition` is from the workspace's schemas.
    void reveal(const Definition& definition);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    struct Package {
        QString name;
        QString origin;
        std::vector<Definition> definitions;
    };

    QWidget* createExportBar();
    void takeSchemas();
    void search();
    void listPackages();
    void listMatches(const std::vector<Definition>& matches);
    void addDefinitionsTo(QTreeWidgetItem& item);
    QTreeWidgetItem* itemFor(const Definition& definition, const QString& text);
    void showItem(const QTreeWidgetItem* item);
    void exportPage(bool asSource);

    Workspace& m_workspace;
    SchemaSetPtr m_schemas;
    std::vector<Package> m_packages;
    std::vector<Definition> m_listed;
    QLineEdit* m_search;
    QTreeWidget* m_list;
    ReferenceView* m_view;
    QLabel* m_status;
    Job m_searchJob;
};

} // namespace pg

#include "ui/shell/features.h"

#include "ui/bulk/bulk_edits.h"
#include "ui/compare/compare.h"
#include "ui/hex/hex_pane.h"
#include "ui/links/links.h"
#include "ui/overview/overview.h"
#include "ui/payloads/copy_as.h"
#include "ui/payloads/paste_as_new.h"
#include "ui/payloads/reopen_as.h"
#include "ui/problems/problems.h"
#include "ui/safety/safety.h"
#include "ui/schema/schema_feature.h"
#include "ui/schemaless/naming.h"
#include "ui/schemaless/readings.h"
#include "ui/search/search_pane.h"
#include "ui/shell/workspace.h"
#include "ui/sizes/sizes_pane.h"
#include "ui/table/table_pane.h"
#include "ui/tensor/tensor_view.h"
#include "ui/text/text_pane.h"
#include "ui/value/value_pane.h"
#include "ui/viewers/viewers.h"

namespace pg {

void installFeatures(Workspace& workspace) {
    // One line for each feature.
    installValuePane(workspace);
    installTensorView(workspace);
    installViewers(workspace);
    installLinks(workspace);
    installOverview(workspace);
    installTable(workspace);
    installTextPane(workspace);
    installSizes(workspace);
    installSearch(workspace);
    installCompare(workspace);
    installBulkEdits(workspace);
    installHexPane(workspace);
    installProblems(workspace);
    installPasteAsNew(workspace);
    installCopyAs(workspace);
    installReopenAs(workspace);
    installReadings(workspace);
    installNaming(workspace);
    installSafety(workspace);
    installSchemas(workspace); // Last, since it takes every dropped folder that is left.
}

} // namespace pg

set(PROTOGLASS_UI_HEADERS
    ${PROTOGLASS_CORE_HEADERS} <deque> <set> <QAbstractItemModel> <QAction> <QApplication> <QBoxLayout>
    <QClipboard> <QComboBox> <QDialog> <QFileInfo> <QHeaderView> <QKeyEvent> <QLabel> <QLineEdit> <QLocale>
    <QMenu> <QMimeData> <QPainter> <QPlainTextEdit> <QPointer> <QPushButton> <QSettings> <QStackedWidget>
    <QStyledItemDelegate> <QTableView> <QTimer> <QToolButton> <QTreeView> <QWidget>)
set(PROTOGLASS_UI_HEADERS ${PROTOGLASS_UI_HEADERS} PARENT_SCOPE)

add_library(protoglass_ui STATIC)
protoglass_configure(protoglass_ui)
protoglass_add_folders(protoglass_ui .)
set_target_properties(protoglass_ui PROPERTIES AUTOMOC ON)
target_precompile_headers(protoglass_ui PRIVATE ${PROTOGLASS_UI_HEADERS})
target_compile_definitions(protoglass_ui PRIVATE PROTOGLASS_VERSION="${PROJECT_VERSION}")
target_link_libraries(protoglass_ui PUBLIC protoglass_core Qt6::Widgets Qt6::Network)

set(samples_folder "${PROJECT_SOURCE_DIR}/resources/samples")
file(GLOB_RECURSE samples CONFIGURE_DEPENDS "${samples_folder}/*")
qt_add_resources(protoglass_ui samples PREFIX /samples BASE "${samples_folder}" FILES ${samples})
qt_add_resources(protoglass_ui icons PREFIX /icons BASE "${PROJECT_SOURCE_DIR}/resources/icons"
    FILES "${PROJECT_SOURCE_DIR}/resources/icons/protoglass.png")

file(GLOB translations CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/resources/translations/*.ts")
if(translations)
    find_package(Qt6 REQUIRED COMPONENTS LinguistTools)
    qt_add_translation(compiled_translations ${translations})
    qt_add_resources(protoglass_ui translations PREFIX /translations BASE "${CMAKE_CURRENT_BINARY_DIR}"
        FILES ${compiled_translations})
endif()

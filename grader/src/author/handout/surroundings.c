#include "author/handout/handout.h"

#include "base/files.h"
#include "base/list.h"

static const struct {
    const char *template, *place;
} AT_TOP[] = {{"README.md", "README.md"},
              {"Makefile", "Makefile"},
              {"gitignore", ".gitignore"},
              {"gitattributes", ".gitattributes"},
              {"gitlab-ci.yml", ".gitlab-ci.yml"},
              {"github.yml", ".github/workflows/check.yml"},
              {"devcontainer.json", ".devcontainer/devcontainer.json"},
              {"container.sh", ".devcontainer/setup.sh"},
              {"../../docs/students.md", "grader/docs/students.md"}};

bool fill_in(const Exam *public, const char *name, const Content *content, const char *relative,
             GError **error) {
    g_autofree char *from = join_path("../handout", name);
    g_autofree char *to = join_path(public->root, relative);
    g_autoptr(Template) template = template_load(from, error);
    g_autoptr(GString) text = template != NULL ? template_render(template, content) : NULL;
    return text != NULL && write_file(to, text->str, -1, error);
}

/* For whoever opens `folder` in VS Code. `work` leads from there to the student's files. */
static bool add_editor(const Exam *public, Content *content, const char *folder, const char *work,
                       GError **error) {
    content_set(content, {"work", .text = work});
    FOR_EACH_TEXT (name,
                   TEXTS("extensions.json", "c_cpp_properties.json", "tasks.json", "launch.json")) {
        g_autofree char *place = join_path(folder, ".vscode", name);
        if (!fill_in(public, name, content, place, error)) {
            return false;
        }
    }
    return true;
}

bool add_surroundings(const Exam *public, GError **error) {
    g_autoptr(Content) content = content_new();
    content_set(content, {"exam", .text = public->name});
    FOR_EACH (const Program, program, public->programs) {
        content_add(content, "programs", {"name", .text = program->name},
                    {"is_first", .number = program_index == 0});
    }
    for (size_t i = 0; i < G_N_ELEMENTS(AT_TOP); i++) {
        if (!fill_in(public, AT_TOP[i].template, content, AT_TOP[i].place, error)) {
            return false;
        }
    }
    g_autofree char *work = join_path("/student_template", public->name);
    g_autofree char *makefile = join_path(work, "Makefile");
    return fill_in(public, "exam.mk", content, makefile, error) &&
           add_editor(public, content, ".", work, error) &&
           add_editor(public, content, work, "", error);
}

package bddup.gradle;

import org.gradle.api.Plugin;
import org.gradle.api.Project;
import org.gradle.api.tasks.testing.Test;

/** Adds bddupCheck, on which check depends, bddupBaseline and bddupRun. */
public final class BddupPlugin implements Plugin<Project> {
    @Override
    public void apply(Project project) {
        project.getPluginManager().apply("lifecycle-base");
        add(project, "bddupCheck", "check", "Runs the suite, and fails if a finding gates.");
        add(project, "bddupBaseline", "baseline", "Accepts the findings of today, so that only new ones gate.");
        add(project, "bddupRun", "", "Runs the command of bddup that --args names.");
        project.getTasks().named("check").configure(check -> check.dependsOn("bddupCheck"));
    }

    private static void add(Project project, String name, String command, String description) {
        project.getTasks().register(name, BddupTask.class, task -> {
            task.setGroup("verification");
            task.setDescription(description);
            task.getCommand().set(command);
            task.getArgs().convention("");
            task.getDirectory().set(project.getProjectDir());
            task.getGradleHome().set(project.getGradle().getGradleHomeDir());
            // The build that bddup starts writes to the same folders as these.
            project.getAllprojects().forEach(each -> task.mustRunAfter(each.getTasks().withType(Test.class)));
        });
    }
}

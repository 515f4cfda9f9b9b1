package bddup.gradle;

import bddup.program.Run;
import java.io.File;
import java.io.IOException;
import javax.inject.Inject;
import org.gradle.StartParameter;
import org.gradle.api.DefaultTask;
import org.gradle.api.GradleException;
import org.gradle.api.file.DirectoryProperty;
import org.gradle.api.provider.Property;
import org.gradle.api.tasks.Internal;
import org.gradle.api.tasks.TaskAction;
import org.gradle.api.tasks.UntrackedTask;
import org.gradle.api.tasks.options.Option;

/** Runs one command of bddup. */
@UntrackedTask(because = "bddup tells by itself what has changed")
public abstract class BddupTask extends DefaultTask {
    /** The command, or nothing if the arguments name it. */
    @Internal
    public abstract Property<String> getCommand();

    /** More arguments. */
    @Internal
    @Option(option = "args", description = "More arguments for bddup. Quotes group words; no shell reads them.")
    public abstract Property<String> getArgs();

    /** The folder that bddup runs in. */
    @Internal
    public abstract DirectoryProperty getDirectory();

    /** The Gradle that runs the suite. */
    @Internal
    public abstract DirectoryProperty getGradleHome();

    /** The options of this very run, which the configuration cache must not keep. */
    @Inject
    protected abstract StartParameter getOptions();

    /** Runs bddup, unless that has started this build. */
    @TaskAction
    public void run() throws IOException {
        File cache = new File(getOptions().getGradleUserHomeDir(), "caches/bddup");
        String arguments = getCommand().get() + " " + getArgs().get();
        if (!Run.isNested() && !likeThisBuild().passes(getDirectory().get().getAsFile(), cache, arguments)) {
            throw new GradleException(
                "bddup has found redundant scenarios. Delete those above, or accept them with the task bddupBaseline.");
        }
    }

    private Run likeThisBuild() {
        StartParameter options = getOptions();
        Run run = new Run(getGradleHome().file("bin/gradle").get().getAsFile(), ".bat");
        run.pass("--gradle-user-home", options.getGradleUserHomeDir().getPath());
        if (options.isOffline()) {
            run.pass("--offline");
        }
        options.getInitScripts().forEach(script -> run.pass("--init-script", script.getPath()));
        options.getProjectProperties().forEach((name, value) -> run.pass("-P" + name + "=" + value));
        options.getSystemPropertiesArgs().forEach((name, value) -> run.pass("-D" + name + "=" + value));
        return run;
    }
}

package bddup.mutator;

import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.ServiceLoader;
import java.util.logging.Level;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.pitest.bytecode.analysis.ClassTree;
import org.pitest.classinfo.ClassByteArraySource;
import org.pitest.classinfo.ClassName;
import org.pitest.mutationtest.build.CompoundInterceptorFactory;
import org.pitest.mutationtest.build.MutationInterceptor;
import org.pitest.mutationtest.build.MutationInterceptorFactory;
import org.pitest.mutationtest.config.ReportOptions;
import org.pitest.mutationtest.engine.Mutater;
import org.pitest.mutationtest.engine.MutationDetails;
import org.pitest.mutationtest.engine.gregor.GregorMutater;
import org.pitest.mutationtest.engine.gregor.MethodMutatorFactory;
import org.pitest.mutationtest.engine.gregor.config.Mutator;
import org.pitest.plugin.FeatureSetting;
import org.pitest.plugin.ToggleStatus;
import org.pitest.util.Log;

/** Lists the mutants that pitest makes of a class, with its default mutators and filters, and one of ours. */
final class Pitest {
    static final Collection<MethodMutatorFactory> MUTATORS =
        Stream.concat(Mutator.newDefaults().stream(), Stream.of(new DroppedAssignment())).collect(Collectors.toList());
    /** Pitest cannot test static initialisers, and filters them. bddup starts a process with the mutant on. */
    private static final FeatureSetting WITH_INITIALISERS =
        new FeatureSetting("FSTATI", ToggleStatus.DEACTIVATE, Map.of());
    private static final CompoundInterceptorFactory FILTERS = new CompoundInterceptorFactory(List.of(WITH_INITIALISERS),
        ServiceLoader.load(MutationInterceptorFactory.class).stream().map(ServiceLoader.Provider::get)
            .collect(Collectors.toList()));

    static {
        Log.getLogger().setLevel(Level.OFF);
    }

    private Pitest() {}

    static Collection<MutationDetails> mutants(String name, ClassByteArraySource classFiles) {
        Mutater mutater = new GregorMutater(classFiles, method -> true, MUTATORS);
        List<MutationDetails> all = mutater.findMutations(ClassName.fromString(name));
        if (all.isEmpty()) {
            return all;
        }
        ReportOptions options = new ReportOptions();
        options.setDetectInlinedCode(true);
        MutationInterceptor filters = FILTERS.createInterceptor(options, null, classFiles, null, null, null);
        filters.begin(ClassTree.fromBytes(classFiles.getBytes(name).orElseThrow()));
        return filters.intercept(all, mutater);
    }

    static MethodMutatorFactory mutator(MutationDetails mutant) {
        return MUTATORS.stream().filter(mutator -> mutator.isMutatorFor(mutant.getId())).findFirst().orElseThrow();
    }
}

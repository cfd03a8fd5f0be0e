// Written by `judge export`: judges start a submission by the class Main.
public class Main {
    public static void main(String[] args) throws Exception {
        java.lang.reflect.Method main = Class.forName("CLASS").getMethod("main", String[].class);
        main.setAccessible(true);
        main.invoke(null, (Object) args);
    }
}
